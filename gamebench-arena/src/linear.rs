//! The little linear algebra that ratings and fitting need.

pub(crate) type Matrix = Vec<Vec<f64>>;

pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The inverse of a symmetric positive definite matrix, which needs no pivoting.
pub(crate) fn inverse(mut matrix: Matrix) -> Matrix {
    for pivot in 0..matrix.len() {
        let mut row = std::mem::take(&mut matrix[pivot]);
        let divisor = std::mem::replace(&mut row[pivot], 1.0);
        row.iter_mut().for_each(|value| *value /= divisor);
        for other in matrix.iter_mut().filter(|other| !other.is_empty()) {
            let factor = std::mem::take(&mut other[pivot]);
            other.iter_mut().zip(&row).for_each(|(value, above)| *value -= factor * above);
        }
        matrix[pivot] = row;
    }
    matrix
}

/// The `x` with `matrix` × `x` = `vector`.
pub(crate) fn solve(matrix: Matrix, vector: &[f64]) -> Vec<f64> {
    inverse(matrix).iter().map(|row| dot(row, vector)).collect()
}
