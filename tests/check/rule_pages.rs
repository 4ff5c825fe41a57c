//! Each rule's page holds its fixture. These tests run it, pin its message, and keep the reference current.

use proofcheck::model::Library;
use proofcheck::render::report::{self, Style};
use proofcheck::rules::{self, Options, Rule, Severity};

use crate::support;

fn families() -> impl Iterator<Item = &'static [Rule]> {
    rules::all().chunk_by(|a, b| a.family == b.family)
}

fn message_of(rule: &Rule) -> String {
    let library = Library::from_files(rule.example().into_iter().map(|(path, text)| (path.into(), text.into())));
    let levels = [(rule.name, rule.default.or(Some(Severity::Warning)))].into();
    let findings = rules::check(&library, &Options { levels, ..Options::default() }).findings;
    let raised: Vec<_> = findings.iter().map(|finding| finding.rule).collect();
    let expected = if rule.name == "authorship-kind" { vec!["kind-prefix", rule.name] } else { vec![rule.name] };
    assert_eq!(raised, expected, "the example of {} should raise that rule once, and no other", rule.name);
    assert!(findings.iter().all(|finding| finding.help.is_some()), "{} should say what to do", rule.name);
    report::render(&library, &findings, None, &Style::default())
}

#[test]
fn each_example_raises_its_rule_with_the_pinned_message() {
    for family in families() {
        let messages: String = family.iter().filter(|rule| !rule.example().is_empty()).map(message_of).collect();
        if !messages.is_empty() {
            let name = family[0].family.to_lowercase().replace(' ', "-");
            insta::with_settings!({prepend_module_to_snapshot => false, omit_expression => true}, {
                insta::assert_snapshot!(name, messages);
            });
        }
    }
}

#[test]
fn each_rule_has_one_whole_page() {
    for rule in rules::all() {
        assert!(std::ptr::eq(rules::rule(rule.name).unwrap(), rule), "{} is listed twice", rule.name);
        assert!(
            rule.summary().ends_with('.') && rule.prose().len() > rule.summary().len(),
            "{} lacks its what or why",
            rule.name
        );
        // Lean's rules need a Lean project, and have their own tests.
        assert!(!rule.example().is_empty() || rule.name.starts_with("lean-"), "{} lacks an example", rule.name);
    }
}

#[test]
fn the_reference_is_current() {
    let mut text = String::from(
        "# Rules\n\n<!-- Generated from src/rules/*.md by `UPDATE=1 cargo test`. -->\n\n\
         An error fails `proofcheck check`, a warning does not, and a rule that is off runs only if asked for.\n\
         [Configuration or a flag](ci.md#configuration) changes any level. `proofcheck explain RULE` prints an entry of this page.\n\n\
         | Rule | Default | Finds |\n|---|---|---|\n",
    );
    for rule in rules::all() {
        text += &format!("| [`{0}`](#{0}) | {1} | {2} |\n", rule.name, rule.default_name(), rule.summary());
    }
    for family in families() {
        text += &format!("\n## {}\n", family[0].family);
        for rule in family {
            text += &format!("\n### {}\n\nDefault: {}. {}\n", rule.name, rule.default_name(), rule.prose());
            for (path, file) in rule.example() {
                text += &format!("\n`{path}`\n\n````{}\n{file}````\n", path.rsplit('.').next().unwrap());
            }
        }
    }
    support::assert_current("docs/rules.md", &text);
}

#[test]
fn explain_shows_a_page_lists_all_and_suggests() {
    let here = support::repository();
    let page = support::run(&here, &["explain", "step-missing"]).stdout;
    assert!(
        page.starts_with("step-missing (default: error)\n\nA tag or prose") && page.contains("  items/lem-a.md:\n"),
        "{page}"
    );
    let list = support::run(&here, &["explain"]).stdout;
    assert!(rules::all().iter().all(|rule| list.contains(rule.name)));
    let unknown = support::run(&here, &["explain", "step-mising"]);
    assert_eq!((unknown.status, unknown.stderr.contains("did you mean `step-missing`?")), (2, true));
}
