//! KaTeX, as the judge of whether a formula is valid and as its renderer.

use std::sync::LazyLock;

use katex::macros::MacroDefinition;
use katex::macros::builtins::BUILTIN_MACROS;
use katex::{KatexContext, OutputFormat, Settings, StrictMode, StrictSetting};

use super::routine_tex;

pub const MAX_FORMULA_BYTES: usize = 64 << 10;
/// How many tokens a formula's own macros may expand to.
const MAX_EXPANDED_TOKENS: usize = 1 << 21;

static CONTEXT: LazyLock<KatexContext> = LazyLock::new(KatexContext::default);

fn settings(tex: &str, display: bool) -> Settings {
    let strict = StrictSetting::Mode(StrictMode::Ignore);
    let mut settings = Settings { display_mode: display, output: OutputFormat::Mathml, strict, ..Settings::default() };
    // KaTeX would print their arguments into our output.
    for (command, silent) in [("\\message", "\\@firstoftwo{}"), ("\\errmessage", "\\@firstoftwo{}"), ("\\show", "")] {
        if tex.contains(command) {
            settings.macros.get_mut().insert(command.to_owned(), MacroDefinition::StaticStr(silent));
        }
    }
    // KaTeX counts expansions, but not what each one copies.
    if ["def", "command"].iter().any(|definer| tex.contains(definer)) {
        let uses = |digit| tex.split('#').skip(1).filter(|rest| rest.starts_with(digit)).count();
        let copies = ('1'..='9').map(uses).max().unwrap_or(0).saturating_sub(usize::from(!tex.contains("command")));
        let room = MAX_EXPANDED_TOKENS / tex.len();
        settings.max_expand = settings.max_expand.min(if copies > 1 { room.ilog(copies) as usize } else { room });
    }
    settings
}

#[derive(Clone, Debug)]
pub struct TexError {
    pub message: String,
    /// The bytes of the formula at fault, where KaTeX says.
    pub at: Option<std::ops::Range<usize>>,
}

/// Why KaTeX rejects the formula, if it does.
pub fn tex_error(tex: &str, display: bool) -> Option<TexError> {
    if tex.len() > MAX_FORMULA_BYTES {
        return Some(TexError { message: format!("it is longer than {} KiB", MAX_FORMULA_BYTES >> 10), at: None });
    }
    if routine_tex::is_valid(tex) { None } else { ask_katex(tex, display) }
}

pub(super) fn accepts(tex: &str) -> bool {
    ask_katex(tex, false).is_none()
}

/// Whether KaTeX knows the command only as a symbol, like a letter.
pub(super) fn is_symbol(command: &str) -> bool {
    CONTEXT.symbols.get_math(command).is_some()
        && !CONTEXT.functions.contains_key(command)
        && !BUILTIN_MACROS.contains_key(command)
}

fn ask_katex(tex: &str, display: bool) -> Option<TexError> {
    let error = katex::parse(&CONTEXT, tex, &settings(tex, display)).err()?;
    // Inside a macro, the position is one in the macro's own text.
    let at = error.position().zip(error.length()).filter(|_| error.macro_expansions().is_empty());
    Some(TexError { message: error.kind.to_string(), at: at.map(|(start, length)| start..start + length) })
}

/// The formula as MathML, or `None` if it is invalid. Commands that emit links or HTML are off.
pub fn mathml(tex: &str, display: bool) -> Option<String> {
    (tex.len() <= MAX_FORMULA_BYTES).then(|| katex::render_to_string(&CONTEXT, tex, &settings(tex, display)).ok())?
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const PIECES: &str = r"x 2 + ( ) [ ] | . ' ^ _ { } { } { } , ~ & # % @ * é \ \, \! \; \\ \{ \| \alpha \le \ne \not \dots \sum \log
        \limits \frac \binom \sqrt \mathbb \bar \underline \operatorname \text \textbf \left \right \middle \big \Bigr \langle \over
        \choose \rm \color \tag \pmod \bmod \quad \displaystyle \overset \underbrace \xrightarrow \substack \hspace \kern \verb \char
        \relax \bgroup \egroup \begingroup \mathop \mathrel \phantom \boxed \smash \cr \hline \nonumber \def \let \global \fract \set";

    proptest! {
        #![proptest_config(ProptestConfig { cases: 60_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn the_shortcut_accepts_only_what_katex_accepts(
            pieces in prop::collection::vec(prop::sample::select(PIECES.split_whitespace().collect::<Vec<_>>()), 1..7),
            glue in prop::sample::select(vec![" ", "", "{x}", " x "]),
        ) {
            let tex = pieces.join(glue);
            prop_assert_eq!(tex_error(&tex, false).is_some(), ask_katex(&tex, false).is_some(), "{}", tex);
        }
    }

    #[test]
    fn everyday_formulas_take_the_shortcut() {
        for tex in [
            r"\sum_{k=1}^n \frac{f'(x_k)}{2} \le \sqrt{\pi}",
            r"\left(\mathbb R\right) \text{ for all } x\bigl[1\bigr]",
        ] {
            assert!(routine_tex::is_valid(tex), "{tex}");
        }
    }
}
