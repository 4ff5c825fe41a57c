//! Rewrites KaTeX's MathML for MathML Core, which is all that Chromium draws, and restores TeX's spacing.

use super::alphabet::{styled, translate};
use super::tree::Element;

pub const OPENING: &str = "([{⟨⌊⌈";
pub const CLOSING: &str = ")]}⟩⌋⌉";
/// The invisible operator that follows a function's name.
pub const APPLY: &str = "\u{2061}";
const THIN: &str = "0.1667em";

pub fn adapt(element: &mut Element) {
    element.children.iter_mut().for_each(adapt);
    if let Some(variant) = element.take("mathvariant") {
        element.text = element.text.chars().map(|c| styled(c, &variant)).collect();
        if variant == "normal" && element.name == "mi" {
            element.set("mathvariant", "normal");
        }
    }
    match element.name.as_str() {
        "mi" | "mo" => symbol(element),
        "mover" | "munder" | "munderover" | "msub" | "msup" | "msubsup" => {
            element.children.iter_mut().skip(1).for_each(tighten);
            rule(element);
            accent(element);
            primes(element);
        }
        "menclose" => {
            let notation = element.take("notation").unwrap_or_default();
            element.set("class", &format!("enclose {notation}"));
            element.name = "mrow".to_owned();
        }
        "mtable" => table(element),
        "mrow" | "mstyle" | "msqrt" | "mtd" => space(&mut element.children),
        _ => {}
    }
}

fn unspace(operator: &mut Element) {
    operator.set("lspace", "0");
    operator.set("rspace", "0");
}

/// TeX puts no space around the operators in a script.
fn tighten(script: &mut Element) {
    if script.name == "mo" && script.text != APPLY {
        unspace(script);
    }
    script.children.iter_mut().for_each(tighten);
}

fn symbol(element: &mut Element) {
    // `\bmod`, `\mathrel` and `\overset` put elements inside an operator, where only text may stand.
    if let Some(word) = spelling(element).filter(|_| element.name == "mo") {
        (element.text, element.children) = (word, Vec::new());
    } else if !element.children.is_empty() {
        element.name = "mrow".to_owned();
    }
    // KaTeX writes a delimiting bar with the character for "divides", which is spaced as a relation.
    let is_delimiter = element.name == "mi" || element.get("stretchy").or(element.get("fence")).is_some();
    match element.text.as_str() {
        "∣" | "∥" if is_delimiter => {
            element.text = if element.text == "∣" { "|" } else { "‖" }.to_owned();
            if element.name == "mo" {
                unspace(element);
            }
        }
        "…" => unspace(element),
        _ => {}
    }
}

/// The text of an element that is only a row of symbols.
fn spelling(element: &Element) -> Option<String> {
    let is_flat = matches!(element.name.as_str(), "mrow" | "mo" | "mi" | "mn" | "mtext");
    let parts: Option<String> = element.children.iter().map(spelling).collect();
    Some(element.text.clone() + &parts.filter(|_| is_flat)?)
}

/// KaTeX's accents are the large ASCII ones.
fn accent(element: &mut Element) {
    if element.get("accent").is_some()
        && let Some(accent) = element.children.last_mut()
    {
        accent.text = accent.text.chars().map(|c| translate(c, "^~ˉ", "ˆ˜¯").unwrap_or(c)).collect();
    }
}

/// A font's prime is small and raised already, so it follows its letter instead of being a script.
fn primes(element: &mut Element) {
    let are_primes =
        |script: &mut Element| spelling(script).is_some_and(|text| text.starts_with('′') && text.ends_with('′'));
    let is_raised = matches!(element.name.as_str(), "msup" | "msubsup") && element.children.len() > 1;
    if let Some(primes) = element.children.pop_if(|script| is_raised && are_primes(script)) {
        let base = std::mem::take(&mut element.children[0]);
        element.children[0] = Element::new("mrow", vec![base, primes]);
        element.name = if element.children.len() == 1 { "mrow" } else { "msub" }.to_owned();
    }
}

/// Fonts cannot stretch the character of `\overline`, so a border draws it.
fn rule(element: &mut Element) {
    if element.children.pop_if(|accent| accent.is_one_of("‾")).is_some() {
        let class = if element.name == "mover" { "overline" } else { "underline" };
        *element = Element::new("mrow", std::mem::take(&mut element.children));
        element.set("class", class);
    }
}

/// Alignment and rules become classes of the cells.
fn table(table: &mut Element) {
    let mut words = |name| -> Vec<String> { table.take(name).unwrap_or_default().split(' ').map(Into::into).collect() };
    let (aligns, column_lines, row_lines) = (words("columnalign"), words("columnlines"), words("rowlines"));
    let is_ruled = |lines: &[String], at: usize| lines.get(at).is_some_and(|line| line == "solid" || line == "dashed");
    if table.get("width").is_some() {
        // `\tag` pads its formula with two empty cells of half the line each.
        let cells = table.children.iter_mut().flat_map(|row| std::mem::take(&mut row.children));
        let mut gap = Element::new("mspace", Vec::new());
        gap.set("width", "2em");
        let mut parts: Vec<_> = cells.flat_map(|cell| cell.children).collect();
        parts.insert(parts.len().saturating_sub(1), gap);
        *table = Element::new("mrow", parts);
        return;
    }
    if table.take("columnspacing").is_some_and(|spacing| spacing.starts_with("0em")) {
        table.set("class", "aligned");
    }
    for (row_at, row) in table.children.iter_mut().enumerate() {
        for (at, cell) in row.children.iter_mut().enumerate() {
            let align = aligns.get(at).or(aligns.last()).map_or("", String::as_str);
            let beside = if is_ruled(&column_lines, at) { " rule-beside" } else { "" };
            let under = if is_ruled(&row_lines, row_at) { " rule-under" } else { "" };
            cell.set("class", &format!("{align}{beside}{under}"));
        }
    }
}

/// Whether `element` is a function's name with its scripts, as `\log_2` and `\lim_n` are.
fn is_scripted_function(element: &Element) -> bool {
    let base = element.children.first().filter(|_| element.name != "mrow" && element.name != "mfrac");
    base.and_then(|base| base.children.last()).is_some_and(|last| last.text == APPLY)
}

/// Whether a sign after `before` is a sign, as in `= -1`, and not a subtraction.
fn expects_operand(before: Option<&Element>) -> bool {
    before.is_none_or(|before| before.name == "mo" && !before.is_one_of(CLOSING) && !before.is_one_of("|‖!′…⋯"))
}

fn space(row: &mut Vec<Element>) {
    let thin = || {
        let mut space = Element::new("mspace", Vec::new());
        space.set("width", THIN);
        space
    };
    let mut rest = std::mem::take(row).into_iter().peekable();
    while let Some(mut element) = rest.next() {
        let is_name = rest.peek().is_some_and(|next| next.text == APPLY);
        let is_scripted = is_scripted_function(&element);
        if (is_name || is_scripted) && !expects_operand(row.last()) {
            row.push(thin());
        }
        if element.is_one_of("+−±∓") {
            element.set("form", if expects_operand(row.last()) { "prefix" } else { "infix" });
        }
        if element.is_one_of("=")
            && let Some(colon) = row.pop_if(|before| before.is_one_of(":"))
        {
            element.text = ":=".to_owned();
            colon.get("class").inspect(|class| element.set("class", class));
        }
        if element.is_one_of(":") && element.get("lspace").is_none() {
            ["lspace", "rspace"].iter().for_each(|side| element.set(side, "0.2778em"));
        }
        if element.name == "mo" && !element.is_one_of(",") && rest.peek().is_some_and(|next| next.is_one_of(CLOSING)) {
            // As in `(X, \le)`: it is named, not applied.
            unspace(&mut element);
        }
        let takes_operand = rest.peek().is_some_and(|next| next.name != "mo" || next.is_one_of("|‖"));
        if element.text == APPLY && takes_operand {
            element.set("rspace", THIN);
        }
        row.push(element);
        if is_scripted && takes_operand {
            row.push(thin());
        }
    }
}
