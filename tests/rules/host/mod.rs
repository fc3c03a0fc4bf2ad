//! Tests of `host`.

mod autosave;
mod hidden_information;
mod requests;

use highground::{
    host::{AutosavePolicy, MatchClient, MatchHost, Outbox, Request, RequestError, Update, Viewer},
    simulation::{
        ai::AiLevel,
        map::{Scenario, Side},
        skirmish::{Match, Seat, SkirmishSetup},
    },
};

/// A host with one client for each human side. Every update passes through JSON.
struct HostDriver {
    host: MatchHost,
    clients: Vec<MatchClient>,
    /// The bytes that each client has received.
    received_bytes: Vec<Vec<u8>>,
}

fn create_hotseat_match(scenario: &Scenario, has_deployment: bool) -> Match {
    let mut setup =
        SkirmishSetup { has_deployment, ..SkirmishSetup::from_scenario(scenario, AiLevel::Easy) };
    for side in &mut setup.sides {
        side.seat = Seat::Human;
    }
    setup.start_match(scenario).unwrap()
}

impl HostDriver {
    fn new(initial_match: Match) -> Self {
        let host = MatchHost::new(initial_match, AutosavePolicy::Enabled);
        let info = host.info();
        let viewers: Vec<_> = info.human_sides.iter().copied().map(Viewer::Side).collect();
        let mut driver = Self {
            host,
            clients: viewers.iter().map(|&viewer| MatchClient::new(&info, viewer)).collect(),
            received_bytes: vec![Vec::new(); viewers.len()],
        };
        for viewer in viewers {
            let updates = driver.host.join(viewer).unwrap();
            driver
                .deliver_updates(updates.into_iter().map(|update| (viewer, update)).collect())
                .unwrap();
        }
        driver
    }

    fn find_acting_client(&self) -> Option<&MatchClient> {
        self.clients.iter().find(|client| client.current_view().is_own_turn())
    }

    fn send_request(&mut self, side: Side, request: Request) -> Result<(), RequestError> {
        let outbox = self.host.handle_request(side, request);
        self.deliver_updates(outbox)
    }

    fn deliver_updates(&mut self, outbox: Outbox) -> Result<(), RequestError> {
        for (viewer, update) in outbox {
            let index = self.clients.iter().position(|client| client.viewer() == viewer).unwrap();
            let bytes = serde_json::to_vec(&update).unwrap();
            self.received_bytes[index].extend(&bytes);
            match serde_json::from_slice(&bytes).unwrap() {
                Update::Rejected(error) => return Err(error),
                update => self.clients[index].apply_update(update),
            }
        }
        Ok(())
    }
}
