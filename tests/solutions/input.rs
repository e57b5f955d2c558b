//! The judge's input.

use std::collections::{HashMap, VecDeque};

/// A row and a column, or a move.
pub type At = (i32, i32);

pub const WAYS: [At; 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

#[derive(Clone)]
pub struct Case {
    pub n: i32,
    pub m: i32,
    pub t: i32,
    pub rows: Vec<Vec<u8>>,
    pub start: At,
    pub door: At,
}

pub fn read() -> Vec<Case> {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    let mut cases = Vec::new();
    loop {
        let [n, m, t] = [(); 3].map(|()| words.next().unwrap().parse().unwrap());
        if n == 0 {
            return cases;
        }
        let rows = words.by_ref().take(n as usize).map(|row| row.into()).collect();
        let case = Case { n, m, t, rows, start: (0, 0), door: (0, 0) };
        let [start, door] = [b'S', b'D'].map(|letter| case.cells().find(|&at| case.tile(at) == letter).unwrap());
        cases.push(Case { start, door, ..case });
    }
}

pub fn say(yes: bool) {
    println!("{}", if yes { "YES" } else { "NO" });
}

pub fn plus(a: At, b: At) -> At {
    (a.0 + b.0, a.1 + b.1)
}

pub fn apart(a: At, b: At) -> i32 {
    (a.0 - b.0).abs() + (a.1 - b.1).abs()
}

impl Case {
    pub fn cells(&self) -> impl Iterator<Item = At> + use<> {
        let m = self.m;
        (0..self.n * m).map(move |index| (index / m, index % m))
    }

    pub fn has(&self, at: At) -> bool {
        (0..self.n).contains(&at.0) && (0..self.m).contains(&at.1)
    }

    pub fn tile(&self, at: At) -> u8 {
        if self.has(at) { self.rows[at.0 as usize][at.1 as usize] } else { b'X' }
    }

    pub fn is_free(&self, at: At) -> bool {
        self.tile(at) != b'X'
    }

    /// S and D included.
    pub fn free(&self) -> i32 {
        self.cells().filter(|&at| self.is_free(at)).count() as i32
    }

    pub fn exits(&self, at: At) -> impl Iterator<Item = At> {
        WAYS.into_iter().map(move |way| plus(at, way)).filter(|&next| self.is_free(next))
    }

    pub fn manhattan(&self) -> i32 {
        apart(self.start, self.door)
    }

    pub fn is_parity_right(&self) -> bool {
        (self.t - self.manhattan()) % 2 == 0
    }

    /// How far from S each cell is that the dog can reach.
    pub fn distances(&self) -> HashMap<At, i32> {
        let mut distances = HashMap::from([(self.start, 0)]);
        let mut queue = VecDeque::from([(self.start, 0)]);
        while let Some((at, distance)) = queue.pop_front() {
            for next in self.exits(at).filter(|_| at != self.door) {
                distances.entry(next).or_insert_with(|| {
                    queue.push_back((next, distance + 1));
                    distance + 1
                });
            }
        }
        distances
    }

    pub fn shortest(&self) -> Option<i32> {
        self.distances().get(&self.door).copied()
    }
}
