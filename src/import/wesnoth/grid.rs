//! Parses the rows of comma-separated cells.

use crate::{
    file_io::{FileError, SourceText},
    simulation::map::MapSize,
};

/// The playable area, without the border around it.
pub(super) struct WesnothGrid<'a> {
    pub size: MapSize,
    /// In row-major order.
    pub cells: Vec<WesnothCell<'a>>,
    pub has_start_in_border: bool,
}

pub(super) struct WesnothCell<'a> {
    /// Separated by whitespace.
    labels: &'a str,
    /// `Base` or `Base^Overlay`.
    pub code: &'a str,
}

impl<'a> WesnothCell<'a> {
    fn parse(text: &'a str) -> Self {
        let text = text.trim();
        let (labels, code) = text.rsplit_once(char::is_whitespace).unwrap_or(("", text));
        Self { labels, code }
    }

    /// The labels that are side numbers.
    pub fn list_starts(&self) -> impl Iterator<Item = &'a str> {
        self.labels.split_whitespace().filter(|label| is_side_number(label))
    }

    /// The labels that name a location.
    pub fn list_location_ids(&self) -> impl Iterator<Item = &'a str> {
        self.labels.split_whitespace().filter(|label| !is_side_number(label))
    }
}

fn is_side_number(label: &str) -> bool {
    label.bytes().all(|byte| byte.is_ascii_digit())
}

impl<'a> WesnothGrid<'a> {
    /// An error has a position if `text` is a slice of `source`.
    pub fn parse(source: &SourceText, text: &'a str) -> Result<Self, FileError> {
        let lines = text
            .lines()
            .map(|line| line.split_once('#').map_or(line, |(content, _)| content).trim())
            .filter(|line| !line.is_empty());
        let mut header = lines.clone().take_while(|line| line.contains('='));
        let border = usize::from(!header.any(|line| line.replace(' ', "") == "border_size=0"));
        let rows = lines.filter(|line| !line.contains('=')).map(|row| row.trim_end_matches(','));

        let count_cells = |row: &str| row.split(',').count();
        let first_row = rows.clone().next().filter(|row| row.contains(',')).ok_or_else(|| {
            source
                .create_error("there are no rows of Wesnoth terrain codes, such as `Gg, Hh^Fp, Ww`")
        })?;
        let row_length = count_cells(first_row);
        let column_count = row_length.saturating_sub(2 * border);
        let row_count = rows.clone().count().saturating_sub(2 * border);
        if column_count == 0 || row_count == 0 {
            let cause = "nothing is left inside the outer ring, which is only scenery";
            return Err(source.error_at_substring(first_row, cause));
        }
        let size = MapSize::new(column_count, row_count)
            .map_err(|cause| source.error_at_substring(first_row, cause))?;
        if let Some(row) = rows.clone().find(|row| count_cells(row) != row_length) {
            let cause =
                format!("this row has {} cells, but the first has {row_length}", count_cells(row));
            return Err(source.error_at_substring(row, cause));
        }
        let mut grid = Self { size, cells: Vec::new(), has_start_in_border: false };
        for (y, row) in rows.enumerate() {
            for (x, text) in row.split(',').enumerate() {
                let cell = WesnothCell::parse(text);
                if !(border..border + column_count).contains(&x)
                    || !(border..border + row_count).contains(&y)
                {
                    grid.has_start_in_border |= cell.list_starts().next().is_some();
                } else if cell.code.is_empty() {
                    return Err(source.error_at_substring(text, "this cell is empty"));
                } else {
                    grid.cells.push(cell);
                }
            }
        }
        Ok(grid)
    }
}
