//! Vectors and triangular matrices that are nearly all zeros. A pivot changes only a small part of a large grid, so
//! the work on them must follow the numbers that are not zero.

/// Anything smaller is rounding error, since the true entries are simple fractions.
pub const ZERO: f64 = 1e-11;

/// A place in a sparse vector, and the value there.
pub type Element = (u32, f64);

const WORD: usize = u64::BITS as usize;

/// A dense vector that knows where it may not be zero.
#[derive(Default)]
pub struct Vector {
    values: Vec<f64>,
    /// A bit for each value that has been written.
    marks: Vec<u64>,
}

impl Vector {
    /// Makes it `size` zeros.
    pub fn reset(&mut self, size: usize) {
        self.drain(|_| ());
        self.values.resize(size, 0.0);
        self.marks.resize(size.div_ceil(WORD), 0);
    }

    #[inline]
    pub fn get(&self, index: u32) -> f64 {
        self.values[index as usize]
    }

    #[inline]
    pub fn set(&mut self, index: u32, value: f64) {
        self.values[index as usize] = value;
        self.marks[index as usize / WORD] |= 1 << (index as usize % WORD);
    }

    #[inline]
    pub fn add(&mut self, index: u32, amount: f64) {
        self.set(index, self.get(index) + amount);
    }

    /// Subtracts a multiple of another vector.
    #[inline]
    pub fn subtract(&mut self, multiple: f64, elements: &[Element]) {
        for &(index, element) in elements {
            self.add(index, -multiple * element);
        }
    }

    /// Hands over each element that is not zero, in order, and leaves zeros.
    #[inline]
    pub fn drain(&mut self, mut take: impl FnMut(Element)) {
        for (word, marks) in self.marks.iter_mut().enumerate() {
            while *marks != 0 {
                let index = word * WORD + marks.trailing_zeros() as usize;
                *marks &= *marks - 1;
                let value = std::mem::take(&mut self.values[index]);
                if value.abs() > ZERO {
                    take((index as u32, value));
                }
            }
        }
    }
}

/// A triangular matrix, by columns. Past its last column it goes on as the identity matrix.
#[derive(Default)]
pub struct Triangle {
    /// Where each column begins in `elements`, and where the last one ends.
    starts: Vec<u32>,
    /// Those off the diagonal.
    elements: Vec<Element>,
    /// One over each element of the diagonal.
    inverse_diagonal: Vec<f64>,
    /// A bit for each column that differs from that of the identity matrix.
    marks: Vec<u64>,
}

impl Triangle {
    /// From the diagonal, and the column, row and value of every other element.
    pub fn new(diagonal: &[f64], others: impl Iterator<Item = (u32, u32, f64)> + Clone) -> Self {
        let mut starts = vec![0; diagonal.len() + 1];
        for (column, _, _) in others.clone() {
            starts[column as usize] += 1;
        }
        let mut marks = vec![0; diagonal.len().div_ceil(WORD)];
        for (column, &element) in diagonal.iter().enumerate() {
            marks[column / WORD] |= u64::from(starts[column] > 0 || element != 1.0) << (column % WORD);
        }
        for column in 0..diagonal.len() {
            starts[column + 1] += starts[column];
        }
        // Each column is filled from its end, which leaves `starts` at its beginning.
        let mut elements = vec![(0, 0.0); starts[diagonal.len()] as usize];
        for (column, row, value) in others {
            starts[column as usize] -= 1;
            elements[starts[column as usize] as usize] = (row, value);
        }
        Self { starts, elements, inverse_diagonal: diagonal.iter().map(|element| 1.0 / element).collect(), marks }
    }

    /// Multiplies by the inverse of a lower triangle.
    pub fn solve_forward(&self, vector: &mut Vector) {
        self.solve(vector, 0..self.marks.len(), u64::trailing_zeros);
    }

    /// Multiplies by the inverse of an upper triangle.
    pub fn solve_backward(&self, vector: &mut Vector) {
        self.solve(vector, (0..self.marks.len()).rev(), u64::ilog2);
    }

    #[inline]
    fn solve(&self, vector: &mut Vector, words: impl Iterator<Item = usize>, first_bit: impl Fn(u64) -> u32) {
        for word in words {
            let mut left = self.marks[word];
            // A column may mark later ones of the same word, so the vector's marks are read again each time.
            while vector.marks[word] & left != 0 {
                let bit = first_bit(vector.marks[word] & left);
                left ^= 1 << bit;
                let column = word * WORD + bit as usize;
                let value = vector.values[column] * self.inverse_diagonal[column];
                vector.values[column] = value;
                if value.abs() > ZERO {
                    vector.subtract(
                        value,
                        &self.elements[self.starts[column] as usize..self.starts[column + 1] as usize],
                    );
                }
            }
        }
    }
}
