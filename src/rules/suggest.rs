//! "Did you mean …?"

/// Help that offers the name nearest to `wrong`, if one is near.
pub fn did_you_mean<'a>(wrong: &str, names: impl IntoIterator<Item = &'a str>) -> Option<String> {
    const LONGEST_NAME: usize = 255;
    let wrong = Some(wrong).filter(|wrong| wrong.len() <= LONGEST_NAME)?.to_lowercase();
    let reach = (wrong.len() / 3).clamp(1, 6);
    let near = names.into_iter().filter(|name| name.len().abs_diff(wrong.len()) <= reach);
    let (distance, name) = near.map(|name| (strsim::osa_distance(&wrong, &name.to_lowercase()), name)).min()?;
    (distance <= reach).then(|| format!("did you mean `{name}`?"))
}

/// Names sorted from each end. A typo leaves a long prefix or a long suffix intact, so the right
/// name is a neighbour in one of the orders, and a suggestion costs the same in any size of library.
pub(super) struct Speller<'a> {
    forwards: Vec<&'a str>,
    backwards: Vec<&'a str>,
}

impl<'a> Speller<'a> {
    pub fn new(names: impl Iterator<Item = &'a str>) -> Self {
        let mut forwards: Vec<_> = names.collect();
        let mut backwards = forwards.clone();
        forwards.sort_unstable();
        backwards.sort_unstable_by(|a, b| a.bytes().rev().cmp(b.bytes().rev()));
        Self { forwards, backwards }
    }

    pub fn did_you_mean(&self, wrong: &str) -> Option<String> {
        const NEIGHBOURS: usize = 12;
        let lower = wrong.to_lowercase();
        let places = [
            (&self.forwards, self.forwards.partition_point(|name| *name < lower.as_str())),
            (&self.backwards, self.backwards.partition_point(|name| name.bytes().rev().lt(lower.bytes().rev()))),
        ];
        let near = places.map(|(names, at)| &names[at.saturating_sub(NEIGHBOURS)..names.len().min(at + NEIGHBOURS)]);
        did_you_mean(wrong, near.into_iter().flatten().copied())
    }
}
