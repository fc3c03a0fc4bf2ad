//! Maps Wesnoth's terrain codes to terrains and elevation classes.

/// Determines the height that is generated for a hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ElevationClass {
    Chasm,
    Deep,
    Shallow,
    /// At the water's level.
    Low,
    Flat,
    Hill,
    Mountain,
    Castle,
    Keep,
    Wall,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct HexGround {
    pub elevation: ElevationClass,
    pub terrain: &'static str,
    pub is_bridged: bool,
}

impl HexGround {
    pub fn is_walkable(&self) -> bool {
        self.is_bridged
            || !matches!(
                self.elevation,
                ElevationClass::Chasm | ElevationClass::Deep | ElevationClass::Wall
            )
    }
}

pub(super) struct ParsedCode {
    /// `None` is no ground at all.
    pub ground: Option<HexGround>,
    pub is_guess: bool,
}

/// The first prefix that matches a base code applies.
const BASE_PREFIXES: [(&str, ElevationClass, &str); 29] = [
    ("Gs", ElevationClass::Flat, "meadow"),
    ("Gd", ElevationClass::Flat, "meadow"),
    ("G", ElevationClass::Flat, "grass"),
    ("Rr", ElevationClass::Flat, "stone"),
    ("R", ElevationClass::Flat, "road"),
    ("D", ElevationClass::Low, "sand"),
    ("Hd", ElevationClass::Hill, "sand"),
    ("Ha", ElevationClass::Hill, "snow"),
    ("H", ElevationClass::Hill, "meadow"),
    ("Ms", ElevationClass::Mountain, "snow"),
    ("Mv", ElevationClass::Wall, "lava"),
    ("M", ElevationClass::Mountain, "mountain"),
    ("Wo", ElevationClass::Deep, "deep"),
    ("W", ElevationClass::Shallow, "shallows"),
    ("C", ElevationClass::Castle, "stone"),
    ("K", ElevationClass::Keep, "keep"),
    ("Ai", ElevationClass::Low, "snow"),
    ("A", ElevationClass::Flat, "snow"),
    ("S", ElevationClass::Low, "swamp"),
    ("Uh", ElevationClass::Hill, "cave"),
    ("Ur", ElevationClass::Flat, "stone"),
    ("U", ElevationClass::Flat, "cave"),
    ("Iw", ElevationClass::Flat, "planks"),
    ("I", ElevationClass::Flat, "stone"),
    ("T", ElevationClass::Flat, "fungus"),
    ("Ql", ElevationClass::Chasm, "lava"),
    ("Q", ElevationClass::Chasm, "chasm"),
    ("Xo", ElevationClass::Wall, "masonry"),
    ("X", ElevationClass::Wall, "bedrock"),
];

/// The base codes of Wesnoth itself. Any other comes from an add-on.
const MAINLINE_BASES: &str = "Aa Ai Cd Cdr Ce Cea Cer Cf Cfa Cfr Ch Cha Chr Chs Chw Cm Cme Co Coa Cte Cud Cv Cva Cvr \
    Dd Ds Gd Gg Gll Gs Ha Hd Hh Hhd Ias Icn Icr Ior Irs Isa Isc Isr Iwo Iwr Kd Kdr Ke Kea Ker Ket Kf Kfa Kfr Kh \
    Kha Khr Khs Khw Km Kme Ko Koa Kte Kud Kv Kva Kvr Md Mdd Mm Ms Mv Ql Qlf Qxe Qxu Qxua Rb Rd Re Rp Rr Rra Rrc \
    Rrd Sm Ss Tb Uh Uhe Ur Urb Urc Uu Uue Wo Wog Wot Ww Wwf Wwg Wwr Wwrg Wwrt Wwt Xoa Xoc Xof Xoi Xol Xom Xor \
    Xos Xot Xu Xuc Xuce Xue Xur";

/// The overlays that leave the base terrain as it is, by prefix.
const DECORATIVE_OVERLAYS: [&str; 9] = ["E", "Dr", "Do", "Dc", "Ii", "Wm", "Wkf", "Cov", "Qh"];
const IMPASSABLE_OVERLAYS: [&str; 4] = ["X", "Qov", "Eqf", "Eqp"];

/// `code` is `Base` or `Base^Overlay`.
pub(super) fn parse_code(code: &str) -> ParsedCode {
    let (base, overlay) = code.split_once('^').unwrap_or((code, ""));
    let is_off_map = ["_off", "_s", "_f", "Xv"].iter().any(|void| void.eq_ignore_ascii_case(base))
        || ["_fme", "_usr"].iter().any(|void| void.eq_ignore_ascii_case(overlay));
    if is_off_map || base.starts_with('_') {
        return ParsedCode { ground: None, is_guess: !is_off_map };
    }
    let is_mainline =
        MAINLINE_BASES.split_whitespace().any(|known| known.eq_ignore_ascii_case(base));
    let (_, elevation, terrain) = BASE_PREFIXES
        .into_iter()
        .find(|(prefix, ..)| has_prefix(base, prefix))
        .unwrap_or(("", ElevationClass::Flat, "grass"));
    let base_ground = HexGround { elevation, terrain, is_bridged: false };
    let ground = apply_overlay(base_ground, overlay);
    ParsedCode { ground: ground.or(Some(base_ground)), is_guess: !is_mainline || ground.is_none() }
}

/// `None` if `overlay` is unknown.
fn apply_overlay(base: HexGround, overlay: &str) -> Option<HexGround> {
    let matches_any = |prefixes: &[&str]| prefixes.iter().any(|prefix| has_prefix(overlay, prefix));
    let is_sunken = matches!(
        base.elevation,
        ElevationClass::Chasm | ElevationClass::Deep | ElevationClass::Shallow
    );
    let to_land = |terrain| HexGround {
        terrain,
        elevation: if base.is_walkable() && !is_sunken {
            base.elevation
        } else {
            ElevationClass::Low
        },
        ..base
    };
    let to_wall = |terrain| HexGround { elevation: ElevationClass::Wall, terrain, ..base };
    let is_rails = matches_any(&["Br|", "Br/", "Br\\"]);
    Some(match () {
        () if overlay.is_empty() || is_rails && !is_sunken => base,
        () if matches_any(&["B"]) && is_sunken => HexGround { is_bridged: true, ..base },
        () if matches_any(&["B"]) => to_land("planks"),
        () if matches_any(&IMPASSABLE_OVERLAYS) && base.is_walkable() => to_wall("crag"),
        () if matches_any(&IMPASSABLE_OVERLAYS) => base,
        () if matches_any(&["P"]) && overlay.ends_with(['o', 'O']) => {
            to_land(if base.is_walkable() { base.terrain } else { "stone" })
        }
        () if matches_any(&["P"]) => to_wall("gate"),
        () if matches_any(&["V"]) && base.elevation == ElevationClass::Shallow => {
            HexGround { terrain: "village", ..base }
        }
        () if matches_any(&["V"]) => to_land("village"),
        () if matches_any(&["Kov"]) => {
            HexGround { elevation: ElevationClass::Keep, ..to_land("keep") }
        }
        // Vegetation does not make impassable terrain walkable.
        () if matches_any(&["F", "Uf", "Tf", "Gvs"]) && !base.is_walkable() => base,
        () if matches_any(&["Fp", "Fm"]) => HexGround { terrain: "pinewood", ..base },
        () if matches_any(&["F"]) => HexGround { terrain: "forest", ..base },
        () if matches_any(&["Uf", "Tf"]) => HexGround { terrain: "fungus", ..base },
        () if matches_any(&["Gvs"]) => HexGround { terrain: "field", ..base },
        () if matches_any(&DECORATIVE_OVERLAYS) => base,
        () => return None,
    })
}

/// Ignores letter case.
fn has_prefix(code: &str, prefix: &str) -> bool {
    code.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}
