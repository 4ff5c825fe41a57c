//! Matrices of normal forms. A tuple is a matrix of one row.

use super::context::Context;
use super::poly::Poly;
use super::{Rational, Result, Stop};

const MAX_ENTRIES: usize = 10_000;
pub const SHAPES_DIFFER: Stop = Stop::Unsupported("the shapes of the tuples or matrices do not fit");

/// Its entries by rows; there is at least one.
#[derive(Clone, Debug)]
pub struct Matrix {
    pub columns: usize,
    pub entries: Vec<Poly>,
}

impl From<Poly> for Matrix {
    /// A number is a matrix of one entry.
    fn from(value: Poly) -> Self {
        Self { columns: 1, entries: vec![value] }
    }
}

impl Matrix {
    fn rows(&self) -> usize {
        self.entries.len() / self.columns
    }

    pub fn as_scalar(&self) -> Option<&Poly> {
        if let [only] = self.entries.as_slice() { Some(only) } else { None }
    }

    pub fn transposed(&self) -> Self {
        let column = |column| self.entries.iter().skip(column).step_by(self.columns).cloned();
        Self { columns: self.rows(), entries: (0..self.columns).flat_map(column).collect() }
    }

    /// The pairs of entries at the same place.
    pub fn zip(self, other: Self) -> Result<impl Iterator<Item = (Poly, Poly)>> {
        let fits = self.columns == other.columns && self.rows() == other.rows();
        fits.then(|| self.entries.into_iter().zip(other.entries)).ok_or(SHAPES_DIFFER)
    }

    fn diagonal(&self, value: &Poly) -> Result<Self> {
        let entry = |at| if at % (self.columns + 1) == 0 { value.clone() } else { Poly::default() };
        let entries = (self.rows() == self.columns).then(|| (0..self.entries.len()).map(entry).collect());
        Ok(Self { columns: self.columns, entries: entries.ok_or(SHAPES_DIFFER)? })
    }
}

impl Context<'_> {
    pub fn matrix_sum(&self, left: Matrix, right: Matrix) -> Result<Matrix> {
        let columns = left.columns;
        Ok(Matrix { columns, entries: left.zip(right)?.map(|(a, b)| self.add(a, b)).collect::<Result<_>>()? })
    }

    pub fn matrix_product(&self, left: &Matrix, right: &Matrix) -> Result<Matrix> {
        if let Some((factor, matrix)) = left.as_scalar().zip(Some(right)).or(right.as_scalar().zip(Some(left))) {
            self.spend(matrix.entries.len() as u64)?;
            let entries = matrix.entries.iter().map(|entry| self.mul(factor, entry)).collect::<Result<_>>()?;
            return Ok(Matrix { columns: matrix.columns, entries });
        }
        if left.columns != right.rows() {
            return Err(SHAPES_DIFFER);
        }
        if left.rows() * right.columns > MAX_ENTRIES {
            return Err(Stop::TooLarge);
        }
        self.spend(32 * (left.entries.len() * right.columns) as u64)?;
        let mut entries = Vec::new();
        for row in left.entries.chunks(left.columns) {
            for column in 0..right.columns {
                let mut pairs = row.iter().zip(right.entries[column..].iter().step_by(right.columns));
                entries.push(pairs.try_fold(Poly::default(), |sum, (a, b)| self.add(sum, self.mul(a, b)?))?);
            }
        }
        Ok(Matrix { columns: right.columns, entries })
    }

    /// Faddeev–LeVerrier, which needs no pivot: with M₁ = I, cₖ = tr(A Mₖ)/k and Mₖ₊₁ = cₖI - A Mₖ,
    /// the determinant is cₙ and the adjugate is Mₙ.
    pub fn determinant_and_adjugate(&self, matrix: &Matrix) -> Result<(Poly, Matrix)> {
        let mut adjugate = matrix.diagonal(&Rational::ONE.into())?;
        let mut k = 0;
        loop {
            k += 1;
            let product = self.matrix_product(matrix, &adjugate)?;
            let mut diagonal = product.entries.iter().step_by(matrix.columns + 1);
            let trace = diagonal.try_fold(Poly::default(), |sum, entry| self.add(sum, entry.clone()))?;
            let coefficient = self.scale(&trace, &Rational::fraction(1, k))?;
            if k as usize == matrix.columns {
                return Ok((coefficient, adjugate));
            }
            let negated = self.matrix_product(&Poly::from(Rational::from(-1)).into(), &product)?;
            adjugate = self.matrix_sum(matrix.diagonal(&coefficient)?, negated)?;
        }
    }

    pub fn matrix_power(&mut self, matrix: &Matrix, exponent: &Rational) -> Result<Matrix> {
        let mut base = matrix.clone();
        if exponent.sign().is_lt() {
            let (determinant, adjugate) = self.determinant_and_adjugate(matrix)?;
            let inverse = self.power(&determinant, &Rational::from(-1))?;
            base = self.matrix_product(&inverse.into(), &adjugate)?;
        }
        let (count, _) = exponent.abs().parts();
        (0..count.bits()).rev().try_fold(matrix.diagonal(&Rational::ONE.into())?, |power, place| {
            let square = self.matrix_product(&power, &power)?;
            if count.bit(place) { self.matrix_product(&square, &base) } else { Ok(square) }
        })
    }
}
