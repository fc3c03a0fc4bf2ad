//! Which obstacles an attack can destroy.

/// What a unit or a squad can break. Each variant includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum BreakPower {
    #[default]
    Nothing,
    /// Gates and barricades, which ranged damage breaks.
    FlimsyTerrain,
    /// Also doors and fences, which melee damage breaks.
    Flimsy,
    /// Also walls and houses, which need `AbilityEffect::Break`.
    Sturdy,
}
