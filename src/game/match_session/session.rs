//! Pairs the host of a local match with one client for each viewer at this machine.

use bevy::prelude::*;

use crate::{
    game::screens::Screen,
    host::{
        AiDecision, AiTurn, MatchClient, MatchHost, MatchInfo, MatchSnapshot, MatchStatus, Outbox,
        PendingSave, Request, RequestError, Update, Viewer,
    },
    simulation::{expedition::Expedition, map::Side},
};

/// Other plugins can read only the client of the current viewer. It is marked as changed whenever
/// the match changes.
#[derive(Resource)]
pub struct MatchSession {
    host: MatchHost,
    info: MatchInfo,
    client: MatchClient,
    /// In a hotseat match, the clients of the humans who are not at the screen.
    waiting_clients: Vec<MatchClient>,
}

impl MatchSession {
    /// The viewer is the human who is to act, or else the first human, or else a spectator. A
    /// replay has a spectator unless that would reveal hidden units.
    pub(super) fn new(mut host: MatchHost, screen: Screen) -> Self {
        let info = host.info();
        let is_played = screen == Screen::Battle || host.has_hidden_information();
        let mut clients: Vec<_> = (info.human_sides.iter().filter(|_| is_played))
            .map(|&side| join_match(&mut host, &info, Viewer::Side(side)))
            .collect();
        let client = if clients.is_empty() {
            join_match(&mut host, &info, Viewer::Spectator)
        } else {
            let index = clients.iter().position(|client| client.current_view().is_own_turn());
            clients.remove(index.unwrap_or(0))
        };
        Self { host, info, client, waiting_clients: clients }
    }

    /// The current viewer's copy of the match, which is ahead of `DisplayedView` during playback.
    pub fn client(&self) -> &MatchClient {
        &self.client
    }

    pub fn viewer(&self) -> Viewer {
        self.client.viewer()
    }

    pub fn status(&self) -> &MatchStatus {
        self.client.status()
    }

    pub fn human_count(&self) -> usize {
        self.info.human_sides.len()
    }

    pub fn create_snapshot(&self) -> MatchSnapshot {
        self.host.create_snapshot()
    }

    pub fn store_in_expedition(&self, expedition: &mut Expedition) {
        self.host.store_in_expedition(expedition);
    }

    pub(super) fn host(&self) -> &MatchHost {
        &self.host
    }

    pub(super) fn waiting_clients(&self) -> &[MatchClient] {
        &self.waiting_clients
    }

    /// Sends `request` for the viewer's side.
    pub(super) fn send_request(&mut self, request: Request) -> Result<(), RequestError> {
        let side = self.viewer().side().ok_or(RequestError::NotYourSide)?;
        let outbox = self.host.handle_request(side, request);
        self.deliver_updates(outbox)
    }

    pub(super) fn start_ai_turn(&mut self) -> Option<AiTurn> {
        self.host.start_ai_turn()
    }

    pub(super) fn apply_ai_decision(&mut self, decision: AiDecision) {
        let outbox = self.host.apply_ai_decision(decision);
        // Only a human's request can be rejected.
        _ = self.deliver_updates(outbox);
    }

    pub(super) fn take_pending_save(&mut self) -> Option<PendingSave> {
        self.host.take_pending_save()
    }

    /// Makes the waiting client of `side` the current one.
    pub(super) fn switch_viewer(&mut self, side: Side) {
        let mut clients = self.waiting_clients.iter_mut();
        if let Some(client) = clients.find(|client| client.viewer() == Viewer::Side(side)) {
            std::mem::swap(&mut self.client, client);
        }
    }

    /// Does nothing while the match has hidden information.
    pub(super) fn switch_to_spectator(&mut self) {
        if !self.host.has_hidden_information() {
            self.client = join_match(&mut self.host, &self.info, Viewer::Spectator);
            self.waiting_clients.clear();
        }
    }

    fn deliver_updates(&mut self, outbox: Outbox) -> Result<(), RequestError> {
        for (viewer, update) in outbox {
            if let Update::Rejected(error) = update {
                return Err(error);
            }
            let mut clients = std::iter::once(&mut self.client).chain(&mut self.waiting_clients);
            if let Some(client) = clients.find(|client| client.viewer() == viewer) {
                client.apply_update(update);
            }
        }
        Ok(())
    }
}

fn join_match(host: &mut MatchHost, info: &MatchInfo, viewer: Viewer) -> MatchClient {
    let mut client = MatchClient::new(info, viewer);
    for update in host.join(viewer).into_iter().flatten() {
        client.apply_update(update);
    }
    client
}
