//! TeX as plain text and as MathML.

use proofcheck::render::graph::math::Typesetter;

use crate::fixtures::assert_in_order;

#[test]
fn formulas_read_as_plain_text() {
    for (tex, text) in [
        (r"\mathbb{R}^n \subseteq \mathbb{C}^{n+1}", "ℝⁿ ⊆ ℂⁿ⁺¹"),
        (r"x_0 \le -1", "x₀ ≤ −1"),
        (r"\frac{a+b}{2} \ne \frac12 x", "(a + b)/2 ≠ (1/2)x"),
        (r"\frac{1}{2n}", "1/(2n)"),
        (r"\sqrt{2} < \sqrt[3]{x+1}", "√2 < ³√(x + 1)"),
        (r"e^{-y^2/2}", "e^(−y²/2)"),
        (r"2\log n + \sin(x)", "2 log n + sin(x)"),
        (r"\sum_{i=1}^n a_i", "∑ᵢ₌₁ⁿ aᵢ"),
        (r"|x| + \lvert y \rvert", "|x| + |y|"),
        (r"f'(x) := \mathcal{P}(X, \le)", "f′(x) := 𝒫(X, ≤)"),
        (r"\hat x \bmod 3", "x\u{302} mod 3"),
        (r"2\binom{n}{k}", "2(n choose k)"),
        (r"\tfrac12 h + 2^{\binom n2}", "(1/2)h + 2^(n choose 2)"),
        (r"\nosuchcommand", r"\nosuchcommand"),
    ] {
        assert_eq!(Typesetter::default().plain(&format!("${tex}$")), text);
    }
}

#[test]
fn mathml_needs_nothing_beyond_the_core() {
    let html = |tex| Typesetter::default().formula(tex, true).html.clone();
    assert_in_order(&html(r"\mathbb{RE}\mathcal{BC}\mathfrak{g}\mathbf{1}"), &["ℝ", "𝔼", "ℬ", "𝒞", "𝔤", "𝟏"]);
    assert_in_order(&html(r"\begin{aligned}a&=b\end{aligned}"), &["\"aligned\"", "\"right\"", "\"left\""]);
    assert_in_order(&html(r"\boxed{\overline{AB}}"), &["enclose box", "overline"]);
}

#[test]
fn a_long_formula_can_break_after_a_relation() {
    assert_in_order(&Typesetter::default().html("$a+b+c = d+e+f$"), &["=</mo></math><wbr><math>"]);
    assert!(!Typesetter::default().html("$f(a, b) = c$").contains("<wbr>"));
}

#[test]
fn each_relation_takes_its_own_class() {
    let html = Typesetter::default().marked(r"1 < 2 \ge 3", false, vec![(2, "proved"), (6, "refuted")]).html.clone();
    assert_in_order(&html, &["relation proved\">&lt;", "relation refuted\">≥"]);
    assert!(!html.contains("mathcolor"));
}

#[test]
fn a_title_may_have_emphasis_and_accents() {
    let (math, title) = (Typesetter::default(), r#"H\"older **if $a*b$ holds** in X*, for \$1"#);
    assert_eq!(math.plain(title), "Ho\u{308}lder if a∗b holds in X*, for $1");
    assert_in_order(&math.html(title), &["<strong>if <math>", "holds</strong> in X*"]);
}
