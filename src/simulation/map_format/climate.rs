//! A world's `climate` field: its season, and rows of cells such as `12/80`, which is a mean
//! temperature of 12 °C and 80 cm of rainfall.

use strum::VariantArray;

use super::schema::ClimateEntry;
use crate::{
    file_io::{FileError, SourceText, quote_excerpt},
    simulation::map::{Celsius, Climate, MapSize, Rainfall, Season, Weather},
};

pub(super) fn parse_climate(
    source: &SourceText,
    entry: &ClimateEntry,
    size: MapSize,
) -> Result<Climate, FileError> {
    let season = parse_season(entry.season).ok_or_else(|| {
        let name = quote_excerpt(entry.season);
        let cause = format!("a season is spring, summer, autumn or winter, not {name}");
        source.error_at_substring(entry.season, cause)
    })?;
    let create_size_error = |substring| {
        let cause = format!("the climate needs {size} cells, like the map");
        source.error_at_substring(substring, cause)
    };
    if entry.rows.len() != size.rows() as usize {
        return Err(create_size_error(entry.rows.last().unwrap_or(&entry.season)));
    }
    let mut weather = Vec::with_capacity(size.hex_count());
    for (row_number, &row) in (1..).zip(&entry.rows) {
        for cell in row.split_whitespace() {
            weather.push(parse_weather_cell(cell).ok_or_else(|| {
                let cause = "is not degrees and up to 255 cm of rain, such as 12/80";
                source.error_at_substring(cell, format!("{} {cause}", quote_excerpt(cell)))
            })?);
        }
        if weather.len() != row_number * size.columns() as usize {
            return Err(create_size_error(row));
        }
    }
    Ok(Climate { season, weather })
}

fn parse_season(name: &str) -> Option<Season> {
    let mut seasons = Season::VARIANTS.iter().copied();
    seasons.find(|season| season.to_string().eq_ignore_ascii_case(name.trim()))
}

fn parse_weather_cell(text: &str) -> Option<Weather> {
    let (temperature, rainfall) = text.split_once('/')?;
    Some(Weather {
        mean_temperature: Celsius(temperature.parse().ok()?),
        rainfall: Rainfall(rainfall.parse().ok()?),
    })
}

pub(super) fn format_climate(Climate { season, weather }: &Climate, size: MapSize) -> String {
    let format_cell = |cell: &Weather| format!("{}/{}", cell.mean_temperature.0, cell.rainfall.0);
    let format_row = |row: &[Weather]| {
        let cells: Vec<_> = row.iter().map(format_cell).collect();
        format!("        \"{}\",\n", cells.join(" "))
    };
    let rows: String = weather.chunks(size.columns() as usize).map(format_row).collect();
    format!("    climate: (season: \"{season}\", rows: [\n{rows}    ]),\n")
}
