//! KaTeX, as the judge of whether a formula is valid and as its renderer.

use std::sync::LazyLock;

use katex::{KatexContext, OutputFormat, Settings, StrictMode, StrictSetting};

static CONTEXT: LazyLock<KatexContext> = LazyLock::new(KatexContext::default);

fn settings(display: bool) -> Settings {
    let strict = StrictSetting::Mode(StrictMode::Ignore);
    Settings { display_mode: display, output: OutputFormat::Mathml, strict, ..Settings::default() }
}

#[derive(Clone, Debug)]
pub struct TexError {
    pub message: String,
    /// The bytes of the formula at fault, where KaTeX says.
    pub at: Option<std::ops::Range<usize>>,
}

/// Why KaTeX rejects the formula, if it does.
pub fn tex_error(tex: &str, display: bool) -> Option<TexError> {
    let error = katex::parse(&CONTEXT, tex, &settings(display)).err()?;
    Some(TexError { message: error.kind.to_string(), at: None })
}

/// The formula as MathML, or `None` if it is invalid. Commands that emit links or HTML are off.
pub fn mathml(tex: &str, display: bool) -> Option<String> {
    katex::render_to_string(&CONTEXT, tex, &settings(display)).ok()
}
