//! A merchant and a level, with names turned into numbers.

pub struct Piece {
    pub name: String,
    pub abilities: Vec<usize>,
}

pub struct Quest {
    pub pieces: Vec<Piece>,
    /// Names in order of first mention, the merchant's first.
    pub abilities: Vec<String>,
    /// The distinct sets of pieces that may not be bought whole, each in ascending order.
    pub groups: Vec<Vec<usize>>,
    /// The distinct abilities that the level needs.
    pub needs: Vec<usize>,
}

impl Quest {
    /// For each ability, the pieces that give it.
    pub fn providers(&self) -> Vec<Vec<usize>> {
        let mut providers = vec![Vec::new(); self.abilities.len()];
        for (position, piece) in self.pieces.iter().enumerate() {
            piece.abilities.iter().for_each(|&ability| providers[ability].push(position));
        }
        providers
    }

    pub fn piece_names(&self, pieces: &[usize], separator: &str) -> String {
        let names: Vec<&str> = pieces.iter().map(|&it| self.pieces[it].name.as_str()).collect();
        names.join(separator)
    }

    pub fn ability_names(&self, abilities: &[usize]) -> String {
        let names: Vec<&str> = abilities.iter().map(|&it| self.abilities[it].as_str()).collect();
        names.join(", ")
    }
}
