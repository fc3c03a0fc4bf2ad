//! Computes temperature from latitude and altitude, and rainfall from moisture carried by the wind.

use glam::FloatExt;

use super::{ClimatePreset, NoiseLayers, WorldFrame, WorldGrid, WorldParams, grid::smoothstep};
use crate::simulation::map::{Celsius, Hex, Rainfall, Weather};

/// The temperature drop per unit of altitude.
const LAPSE_RATE_DEGREES: f32 = 34.0;
/// The normalized distance over land in which the humidity approaches [`INLAND_HUMIDITY`].
const DRYING_DISTANCE: f32 = 0.45;
/// The normalized distance over the sea in which the humidity approaches 1.
const EVAPORATION_DISTANCE: f32 = 0.06;
/// The fraction of its humidity that air loses per unit of altitude that it is lifted.
const OROGRAPHIC_LOSS_RATE: f32 = 2.2;
/// The equilibrium humidity over level land.
const INLAND_HUMIDITY: f32 = 0.55;
/// The [`Rainfall`] at a relative rainfall of 1.
const BASE_RAINFALL: f32 = 130.0;

#[derive(Clone, Copy)]
enum WindDirection {
    Eastward,
    Westward,
}

#[derive(Clone, Copy)]
struct AirParcel {
    /// From 0 to 1.
    humidity: f32,
    /// The altitude that the air has been lifted to.
    altitude: f32,
}

/// Returns the fraction of the wind that comes from the east: 1 in the tropics, and 0 at higher
/// latitudes. `latitude` is 0 at the equator and 1 at either pole.
pub fn compute_east_wind_fraction(latitude: f32) -> f32 {
    smoothstep(0.4, 0.26, latitude)
}

/// Returns the relative rainfall, which is about 1 on a windward coast.
pub(super) fn compute_rainfall(
    params: &WorldParams,
    frame: WorldFrame,
    noise: &NoiseLayers,
    altitude: &WorldGrid<f32>,
) -> WorldGrid<f32> {
    let blurred_altitude = WorldGrid::new(frame.size, |hex| altitude[hex].max(0.0)).to_blurred();
    let (west_wind_rainfall, east_wind_rainfall) = rayon::join(
        || advect_moisture(frame, altitude, &blurred_altitude, WindDirection::Eastward),
        || advect_moisture(frame, altitude, &blurred_altitude, WindDirection::Westward),
    );
    let climate_factor = match params.climate {
        ClimatePreset::IceAge => 0.8,
        ClimatePreset::Temperate => 1.0,
        ClimatePreset::Tropical => 1.2,
    };
    let rainfall = WorldGrid::new(frame.size, |hex| {
        let latitude = frame.compute_latitude(hex)
            + 0.035 * noise.cliffs.sample_at(frame.hex_to_position(hex) + 0.3);
        // Hadley cells: air rises at the equator, and descends dry at a latitude of 0.3.
        let equatorial_belt = smoothstep(0.22, 0.05, latitude);
        let subtropical_belt = smoothstep(0.15, 0.0, (latitude - 0.3).abs());
        let polar_belt = smoothstep(0.7, 1.0, latitude);
        let belt_factor = 1.0 + 0.6 * equatorial_belt - 0.55 * subtropical_belt - 0.4 * polar_belt;
        west_wind_rainfall[hex].lerp(east_wind_rainfall[hex], compute_east_wind_fraction(latitude))
            * belt_factor
            * climate_factor
    });
    rainfall.to_blurred()
}

/// Moves air across the map one column at a time, and returns the rainfall that it leaves. Each hex
/// averages the air of its two upwind neighbors.
fn advect_moisture(
    frame: WorldFrame,
    altitude: &WorldGrid<f32>,
    blurred_altitude: &WorldGrid<f32>,
    direction: WindDirection,
) -> WorldGrid<f32> {
    let size = frame.size;
    let column_spacing = 0.87 / frame.distance_to_hexes(1.0);
    let mut rainfall = WorldGrid::new(size, |_| 0.0);
    let mut upwind_air = vec![AirParcel { humidity: 1.0, altitude: 0.0 }; size.rows() as usize];
    for step in 0..size.columns() {
        let col = match direction {
            WindDirection::Eastward => step,
            WindDirection::Westward => size.columns() - 1 - step,
        };
        let column_air = (0..size.rows()).map(|row| {
            let hex = Hex::new(col, row);
            let other_row = (row + 2 * (col & 1) - 1).clamp(0, size.rows() - 1);
            let first = upwind_air[row as usize];
            let second = upwind_air[other_row as usize];
            let humidity = first.humidity.midpoint(second.humidity);
            let air_altitude = first.altitude.midpoint(second.altitude);

            let lift = (blurred_altitude[hex] - air_altitude).max(0.0);
            rainfall[hex] = humidity * (0.85 + (0.09 * lift / column_spacing).min(0.9));
            let humidity = if altitude[hex] >= 0.0 {
                let remaining = humidity * (1.0 - OROGRAPHIC_LOSS_RATE * lift).max(0.1);
                remaining.lerp(INLAND_HUMIDITY, column_spacing / DRYING_DISTANCE)
            } else {
                humidity.lerp(1.0, (column_spacing / EVAPORATION_DISTANCE).min(1.0))
            };
            let altitude = blurred_altitude[hex].max(air_altitude - column_spacing);
            AirParcel { humidity, altitude }
        });
        upwind_air = column_air.collect();
    }
    rainfall
}

pub(super) fn compute_weather(
    params: &WorldParams,
    frame: WorldFrame,
    noise: &NoiseLayers,
    altitude: &WorldGrid<f32>,
    rainfall: &WorldGrid<f32>,
) -> WorldGrid<Weather> {
    let (equator_temperature, pole_temperature) = match params.climate {
        ClimatePreset::IceAge => (21.0, -56.0),
        ClimatePreset::Temperate => (31.0, -28.0),
        ClimatePreset::Tropical => (33.0, 2.0),
    };
    WorldGrid::new(frame.size, |hex| {
        let position = frame.hex_to_position(hex);
        let latitude =
            frame.compute_latitude(hex) + 0.025 * noise.height.sample_at(position * 2.0 + 0.15);
        let polar_weight =
            0.78 * latitude * (0.25 + 0.6 * latitude) + 0.34 * smoothstep(0.72, 1.05, latitude);
        let sea_level_temperature = f32::lerp(equator_temperature, pole_temperature, polar_weight);
        let temperature = sea_level_temperature
            - LAPSE_RATE_DEGREES * (altitude[hex] - 0.08).max(0.0)
            + 2.2 * noise.fertility.sample_at(position + 0.45);
        Weather {
            mean_temperature: Celsius(temperature.round() as i8),
            rainfall: Rainfall((rainfall[hex] * BASE_RAINFALL) as u8),
        }
    })
}
