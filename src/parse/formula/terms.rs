//! What expressions are made of.

use crate::kernel::{Expr, Op};

/// Each free occurrence of a variable, in order.
pub fn free_variables<'e>(expr: &'e Expr, found: &mut Vec<&'e str>) {
    match expr {
        Expr::Number(_) => {}
        Expr::Variable(name) => found.push(name),
        Expr::Apply(_, args) => args.iter().for_each(|arg| free_variables(arg, found)),
        Expr::Bind(_, bound, limits, body) => {
            let mut inner = Vec::new();
            free_variables(body, &mut inner);
            found.extend(inner.into_iter().filter(|name| name != bound));
            limits.iter().for_each(|limit| free_variables(limit, found));
        }
    }
}

/// Replaces the variables all at once. `None` if a binder would capture part of a value.
pub fn substitute(expr: &Expr, values: &[(&str, &Expr)]) -> Option<Expr> {
    let all = |args: &[Expr]| args.iter().map(|arg| substitute(arg, values)).collect::<Option<Vec<_>>>();
    Some(match expr {
        Expr::Number(_) => expr.clone(),
        Expr::Variable(name) => {
            values.iter().find(|(replaced, _)| replaced == name).map_or(expr, |(_, value)| value).clone()
        }
        Expr::Apply(op, args) => Expr::Apply(*op, all(args)?),
        Expr::Bind(binder, bound, limits, body) => {
            let inner: Vec<_> =
                values.iter().copied().filter(|(name, _)| name != bound && body.mentions(name)).collect();
            if inner.iter().any(|(_, value)| value.mentions(bound)) {
                return None;
            }
            Expr::Bind(*binder, bound.clone(), all(limits)?, Box::new(substitute(body, &inner)?))
        }
    })
}

/// Whether a tuple or a matrix is written out in it.
pub fn has_matrix(expr: &Expr) -> bool {
    expr.any(&|part| matches!(part, Expr::Apply(Op::Matrix(_), _)))
}

pub fn depth(expr: &Expr) -> usize {
    1 + expr.children().map(depth).max().unwrap_or(0)
}
