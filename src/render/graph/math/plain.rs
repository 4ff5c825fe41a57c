//! A formula as a line of Unicode.

use super::alphabet::translate;
use super::browser::{APPLY, CLOSING, OPENING};
use super::lines::{OPERATIONS, RELATIONS};
use super::tree::Element;

const RAISED: (&str, &str) = (
    "0123456789+−=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUVW′∗∘",
    "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂ′*°",
);
const LOWERED: (&str, &str) = ("0123456789+−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ");
const ACCENTS: (&str, &str) = ("ˆ¯˜˙¨ˇ⃗", "\u{302}\u{304}\u{303}\u{307}\u{308}\u{30c}\u{20d7}");

pub fn text(element: &Element) -> String {
    let parts: Vec<String> = element.children.iter().map(text).collect();
    match (element.name.as_str(), parts.as_slice()) {
        ("mo", _) => operator(element),
        ("mspace", _) if element.get("width").is_some_and(|width| !width.starts_with('-')) => " ".to_owned(),
        ("mphantom", _) => String::new(),
        ("mover", [base, accent]) if element.get("accent").is_some() => {
            base.chars().chain(accent.trim().chars().filter_map(|c| translate(c, ACCENTS.0, ACCENTS.1))).collect()
        }
        ("msup" | "mover", [base, up]) => scripted(base, "", up),
        ("msub" | "munder", [base, down]) => scripted(base, down, ""),
        ("msubsup" | "munderover", [base, down, up]) => scripted(base, down, up),
        ("mfrac", [top, bottom]) if element.get("linethickness") == Some("0px") => format!("{top} choose {bottom}"),
        ("mfrac", [top, bottom]) => format!("{}/{}", grouped(top), grouped(bottom)),
        ("msqrt", _) => format!("√{}", grouped(&parts.concat())),
        ("mroot", [base, index]) => format!("{}√{}", script(index, RAISED, ""), grouped(base)),
        ("mtable", _) => parts.join("; "),
        ("mtr", _) => parts.join(" "),
        (_, [line]) if element.get("class") == Some("overline") => {
            line.chars().flat_map(|c| std::iter::once(c).chain((!is_small(c)).then_some('\u{305}'))).collect()
        }
        _ => element.text.clone() + &row(&element.children, parts),
    }
}

/// A fraction needs brackets next to a factor, and a big operator a space before its operand.
fn row(elements: &[Element], mut parts: Vec<String>) -> String {
    for (at, element) in elements.iter().enumerate() {
        let is_factor =
            |other: Option<&Element>| other.is_some_and(|other| other.name != "mo" && other.name != "mspace");
        let (before, after) = (at.checked_sub(1).map(|at| &elements[at]), elements.get(at + 1));
        let has_factor = is_factor(before) || is_factor(after) || after.is_some_and(|after| after.is_one_of(OPENING));
        if is_fraction(element) && has_factor {
            parts[at] = format!("({})", parts[at]);
        } else if element.children.first().is_some_and(|base| base.is_one_of("∑∏∫⋃⋂⨁⨆"))
            || is_factor(after) && parts[at].contains(['^', '_']) && !parts[at].ends_with(|c| CLOSING.contains(c))
        {
            parts[at].push(' ');
        }
    }
    parts.concat()
}

/// `\tfrac` and `\dfrac` wrap theirs in a style.
fn is_fraction(element: &Element) -> bool {
    element.name == "mfrac" || element.name == "mstyle" && matches!(&element.children[..], [only] if is_fraction(only))
}

fn operator(element: &Element) -> String {
    let is_infix = element.is_one_of(RELATIONS) || element.is_one_of(OPERATIONS) || element.text == "mod";
    match element.text.as_str() {
        APPLY => if element.get("rspace").is_some() { " " } else { "" }.to_owned(),
        "," | ";" => format!("{} ", element.text),
        symbol if is_infix && element.get("form") != Some("prefix") => format!(" {symbol} "),
        symbol => symbol.to_owned(),
    }
}

fn scripted(base: &str, down: &str, up: &str) -> String {
    let tail = if base.ends_with(' ') { " " } else { "" };
    format!("{}{}{}{tail}", base.trim_end(), script(down, LOWERED, "_"), script(up, RAISED, "^"))
}

/// In small letters if Unicode has them all, and otherwise after `sign`.
fn script(text: &str, (from, to): (&str, &str), sign: &str) -> String {
    if text.contains(" choose ") {
        return format!("{sign}{text}");
    }
    let tight = text.replace(' ', "");
    let small: Option<String> = tight.chars().map(|c| translate(c, from, to)).collect();
    small.unwrap_or_else(
        || if tight.chars().count() == 1 { format!("{sign}{tight}") } else { format!("{sign}({tight})") },
    )
}

/// In brackets, unless it is a number or a single symbol with its scripts.
fn grouped(text: &str) -> String {
    let text = text.trim();
    let symbols = text.chars().filter(|&c| !is_small(c) && c != '!');
    if symbols.count() <= 1 || text.chars().all(|c| c.is_ascii_digit()) { text.to_owned() } else { format!("({text})") }
}

fn is_small(c: char) -> bool {
    RAISED.1.contains(c) || LOWERED.1.contains(c)
}
