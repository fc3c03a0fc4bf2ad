//! Sets up the battle at a site: its enemies, the party's squad and the battlefield.

use rand::{RngExt, seq::IndexedRandom};

use super::{Expedition, ExpeditionError, RngStream, SiteId, SiteKind, SoldierId};
use crate::simulation::{
    content::{Price, UnitCustomization, UnitType, UnitTypeId},
    map::{Scenario, Season},
    map_format,
    skirmish::{Match, Seat, SideSetup, SkirmishSetup, StartMode},
    visibility::LightLevel,
    worldgen::{self, BattlefieldParams, Landform},
};

const DEFAULT_SQUAD_SIZE: usize = 5;
const LAIR_SQUAD_SIZE: usize = 6;
const MAX_ENEMIES: usize = 6;
const MAX_ENEMIES_PER_TYPE: usize = 2;
const ENEMY_SAMPLE_COUNT: usize = 60;
const MAX_STRENGTH_PERCENT: i32 = 1000;
/// A few seeds give no balanced battlefield around a structure.
const MAX_BATTLEFIELD_ATTEMPTS: u64 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EncounterEnemy {
    /// An id in `ExpeditionWorld::content`.
    pub unit_type: UnitTypeId,
    pub is_veteran: bool,
}

type CustomizedUnit = (UnitTypeId, UnitCustomization);

impl Expedition {
    /// The budget depends on the kind of `site` and the number of victories, not on time.
    pub fn compute_enemy_budget(&self, site: SiteId) -> Price {
        let kind = self.history()[site].kind;
        let difficulty = self.difficulty_config();
        let budget_tenths = if kind == SiteKind::Lair {
            10 * i32::from(difficulty.lair_budget)
        } else {
            10 * i32::from(difficulty.initial_budget)
                + i32::from(difficulty.budget_growth_tenths) * self.iter_won_sites().count() as i32
        };
        let strength = self.world.config.get_site_config(kind).strength;
        // Tenths times percent are thousandths, which are rounded to the nearest point.
        Price((budget_tenths * strength.0.clamp(0, MAX_STRENGTH_PERCENT) + 500) / 1000)
    }

    /// Excludes the dragon. The budget that the units leave unspent promotes veterans.
    pub fn generate_enemies(&self, site: SiteId) -> Vec<EncounterEnemy> {
        let config = &self.world.config;
        let unit_types = &self.world.content.unit_types;
        let keys = match self.history()[site].holder {
            Some(holder) => &config.armies[self.history()[holder].army_index].unit_types,
            None => &config.beasts,
        };
        let pool: Vec<_> = keys.iter().filter_map(|key| unit_types.find_id(key)).collect();

        let mut budget = self.compute_enemy_budget(site);
        let mut rng = self.create_rng(RngStream::Enemies(site));
        let mut enemies = Vec::<EncounterEnemy>::new();
        for &unit_type in (0..ENEMY_SAMPLE_COUNT).filter_map(|_| pool.choose(&mut rng)) {
            let price = unit_types[unit_type].price.unwrap_or_default();
            let same_type_count =
                enemies.iter().filter(|enemy| enemy.unit_type == unit_type).count();
            let is_affordable = price <= budget || enemies.is_empty();
            if enemies.len() < MAX_ENEMIES
                && same_type_count < MAX_ENEMIES_PER_TYPE
                && is_affordable
            {
                enemies.push(EncounterEnemy { unit_type, is_veteran: false });
                budget = budget - price;
            }
        }
        let veteran_count = budget.0.max(0) / config.veteran.price.0.max(1);
        for enemy in enemies.iter_mut().take(veteran_count as usize) {
            enemy.is_veteran = true;
        }
        enemies
    }

    /// The maximum number of soldiers in a battle at the party's position.
    pub fn squad_size(&self) -> usize {
        match self.find_current_site() {
            Some(SiteId::LAIR) => LAIR_SQUAD_SIZE,
            _ => DEFAULT_SQUAD_SIZE,
        }
    }

    /// Returns the first [`Self::squad_size`] living soldiers who are not in reserve.
    pub fn select_squad(&self) -> Vec<SoldierId> {
        self.iter_living_soldiers()
            .filter(|(_, soldier)| !soldier.is_in_reserve)
            .map(|(id, _)| id)
            .take(self.squad_size())
            .collect()
    }

    /// Returns the generator parameters for a battle at site `id` at the current time.
    pub fn get_battlefield_params(&self, id: SiteId) -> BattlefieldParams {
        let site = &self.history()[id];
        let now = self.progress.now;
        let params = BattlefieldParams::from_world_hex(self.current_world_map(), site.hex)
            .unwrap_or(BattlefieldParams::new(0));
        let landform = match (site.kind, params.landform) {
            (SiteKind::Pass, Some(Landform::Valley | Landform::Slope)) => Some(Landform::Canyon),
            (SiteKind::Pass, Some(Landform::Terraces | Landform::Mesa)) => {
                Some(Landform::Switchbacks)
            }
            (SiteKind::Pass, Some(Landform::Crater | Landform::CliffTown)) => {
                Some(Landform::TwinPeaks)
            }
            (_, landform) => landform,
        };
        BattlefieldParams {
            landform,
            structure: site.kind.to_structure(),
            hour: now.time_of_day(),
            is_flooded: now.season() == Season::Spring,
            ..params
        }
    }

    /// Returns the dragon's stats at the current time.
    pub fn build_dragon_type(&self) -> Option<UnitType> {
        let (unit_type, customization) = self.build_dragon()?;
        Some(customization.resolve_stats(&self.world.content.unit_types[unit_type]))
    }

    pub fn is_night(&self) -> bool {
        let time_of_day = self.progress.now.time_of_day();
        LightLevel::from_time_of_day(&self.world.content.rules, time_of_day) == LightLevel::Night
    }

    pub(super) fn create_encounter(&self, site: SiteId) -> Result<Match, ExpeditionError> {
        let (party_types, party_customizations) = self.build_party_units().into_iter().unzip();
        let (enemy_types, enemy_customizations) = self.build_enemy_units(site).into_iter().unzip();
        let enemy_seat = Seat::Ai(self.difficulty_config().enemy_ai_level);
        let setup = SkirmishSetup {
            objective_kind: self.history()[site].objective_kind,
            start_time: self.progress.now.time_of_day(),
            fog: None,
            sides: vec![
                SideSetup { seat: Seat::Human, squad: party_types },
                SideSetup { seat: enemy_seat, squad: enemy_types },
            ],
            first_side_index: 0,
            has_deployment: true,
            starts: StartMode::MapDefined,
            seed: self.create_rng(RngStream::Battle).random(),
        };
        let mut scenario = setup.build_scenario(&self.build_battlefield(site)?);
        let customizations: [Vec<_>; 2] = [party_customizations, enemy_customizations];
        for (squad, customizations) in scenario.squads.iter_mut().zip(customizations) {
            squad.customize_last_units(customizations);
        }
        Ok(setup.start_built_scenario(scenario)?)
    }

    fn build_party_units(&self) -> Vec<CustomizedUnit> {
        let build_unit = |id: SoldierId| {
            let customization = UnitCustomization {
                roster_index: Some(id.index()),
                ..self[id].to_customization(&self.world)
            };
            (self[id].get_base_unit_type(&self.world), customization)
        };
        self.select_squad().into_iter().map(build_unit).collect()
    }

    /// In the lair, the dragon is first, which makes it the objective's key unit.
    fn build_enemy_units(&self, site: SiteId) -> Vec<CustomizedUnit> {
        let config = &self.world.config;
        let mut units = Vec::new();
        if site == SiteId::LAIR {
            units.extend(self.build_dragon());
        }
        for EncounterEnemy { unit_type, is_veteran } in self.generate_enemies(site) {
            let mut modifiers = Vec::new();
            if is_veteran {
                modifiers.extend_from_slice(&config.veteran.modifiers);
            }
            if self.is_night() {
                modifiers.extend_from_slice(&config.night_modifiers);
            }
            let customization = UnitCustomization { is_veteran, modifiers, ..Default::default() };
            units.push((unit_type, customization));
        }
        units
    }

    fn build_dragon(&self) -> Option<CustomizedUnit> {
        let content = &self.world.content;
        let dragon = &self.world.config.dragon;
        let modifiers =
            if self.is_dragon_awake() { &dragon.awake_modifiers } else { &dragon.drowsy_modifiers };
        let customization = UnitCustomization {
            label: Some(self.history()[SiteId::LAIR].name.clone()),
            modifiers: modifiers.clone(),
            ..Default::default()
        };
        Some((content.unit_types.find_id(&content.rules.squads.beast)?, customization))
    }

    fn build_battlefield(&self, id: SiteId) -> Result<Scenario, ExpeditionError> {
        let content = &self.world.content;
        let site = &self.history()[id];
        if site.kind == SiteKind::Lair {
            return Ok(map_format::read_map(self.world.lair_source(), content)?);
        }
        let params = self.get_battlefield_params(id);
        let mut prefab = params
            .structure
            .map(|structure| worldgen::load_structure(content, structure))
            .transpose()?;
        if let Some(prefab) = &mut prefab
            && site.kind == SiteKind::Ziggurat
        {
            let style_index = self.history()[site.founder].building_style_index;
            let style = &self.world.config.building_styles[style_index];
            worldgen::apply_replacements(&mut prefab.map, &style.replacements)?;
        }
        let generate = |attempt| {
            let params = BattlefieldParams { seed: params.seed.wrapping_add(attempt), ..params };
            worldgen::generate_battlefield_with_prefab(content, params, prefab.as_ref())
        };
        let battlefield = (1..MAX_BATTLEFIELD_ATTEMPTS)
            .fold(generate(0), |result, attempt| result.or_else(|_| generate(attempt)))?;
        Ok(Scenario { name: site.name.clone(), ..battlefield })
    }
}
