//! The parties that a new expedition can start with, and their descriptions.

use crate::{
    localization::Localize,
    save::SaveHeader,
    simulation::expedition::{ExpeditionConfig, PartyTemplate},
    tr,
};

pub struct PartyOption {
    pub template: PartyTemplate,
    pub description: String,
}

/// Returns the presets, named from `seed`, and then the survivors of each expedition in `headers`.
pub fn list_party_options<'a>(
    config: &ExpeditionConfig,
    headers: impl IntoIterator<Item = &'a SaveHeader>,
    seed: u64,
) -> Vec<PartyOption> {
    let presets = config.party_presets.iter().map(|preset| PartyOption {
        template: PartyTemplate::from_preset(preset, config, seed),
        description: preset.description.localize(),
    });
    presets.chain(headers.into_iter().filter_map(create_survivors_option)).collect()
}

fn create_survivors_option(header: &SaveHeader) -> Option<PartyOption> {
    let party = header.party.as_ref().filter(|party| party.has_valid_size())?;
    let (leader_name, _) = party.soldiers.first()?;
    Some(PartyOption {
        template: PartyTemplate {
            name: tr!("expedition-survivors-name", leader = leader_name.as_str()),
            soldiers: party.soldiers.clone(),
        },
        description: tr!(
            "expedition-survivors-description",
            party = header.name.as_str(),
            summary = header.summary.localize(),
        ),
    })
}
