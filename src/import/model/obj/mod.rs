//! Reads Wavefront OBJ.

mod geometry;
mod grouping;
mod materials;
mod mtl;
mod statements;

use std::collections::{BTreeSet, HashMap};

use super::objects::{
    MAX_TRIANGLE_COUNT, Model, ModelObject, ObjectRole, check_triangle_limit, truncate_name,
};
use crate::{
    file_io::{FileError, SourceText},
    import::ImportContext,
};
use geometry::ObjGeometry;
use grouping::Grouping;
use materials::MaterialSet;
use statements::iter_statements;

/// Statements that define an element other than a polygon.
const NON_POLYGON_KEYWORDS: &[&str] =
    &["p", "l", "curv", "curv2", "surf", "bsp", "bzp", "cdc", "cdp"];
/// Statements that only set display attributes or parameters of free-form elements.
const ATTRIBUTE_KEYWORDS: &[&str] = &[
    "s",
    "mg",
    "vp",
    "cstype",
    "deg",
    "bmat",
    "step",
    "parm",
    "trim",
    "hole",
    "scrv",
    "sp",
    "end",
    "con",
    "res",
    "bevel",
    "c_interp",
    "d_interp",
    "lod",
    "ctech",
    "stech",
    "shadow_obj",
    "trace_obj",
];
const MAX_UNKNOWN_KEYWORD_COUNT: usize = 100;
/// The memory that a `usemtl` or `mtllib` takes, charged to the import's byte budget.
const STATEMENT_COST_BYTES: u64 = 128;

pub(super) fn read_model(context: &ImportContext) -> Result<Model, FileError> {
    let source = context.read_text(context.path)?;
    check_size(context, &source)?;
    let mut model = Model::default();
    let mut geometry = ObjGeometry::default();
    let mut grouping = Grouping::new(context, &mut model, is_blender_export(source.text()))?;
    let mut libraries = Vec::new();
    let mut non_polygon_keywords = BTreeSet::new();
    let mut unknown_keywords = BTreeSet::new();
    for statement in iter_statements(source.text()) {
        match statement.keyword {
            "v" => {
                geometry.add_position(&source, statement)?;
                if let Some(&position) = geometry.positions.last() {
                    grouping.record_vertex(&mut model, position);
                }
            }
            "vt" => geometry.add_uv(statement),
            "vn" => geometry.add_normal(statement),
            "f" | "fo" => {
                let face_index = geometry.get_face_count();
                if geometry.add_face(&source, statement)? {
                    grouping.record_face(face_index);
                } else {
                    non_polygon_keywords.insert(statement.keyword);
                }
            }
            "o" => grouping.begin_object(context, &mut model, &statement.parse_text())?,
            "g" => grouping.begin_group(context, &mut model, &statement.parse_text())?,
            "usemtl" => {
                context.consume_byte_budget(STATEMENT_COST_BYTES)?;
                grouping.set_material(statement.parse_text());
            }
            "mtllib" => {
                context.consume_byte_budget(STATEMENT_COST_BYTES)?;
                libraries.push(statement.parse_text());
            }
            keyword if NON_POLYGON_KEYWORDS.contains(&keyword) => {
                grouping.record_element();
                non_polygon_keywords.insert(keyword);
            }
            keyword if ATTRIBUTE_KEYWORDS.contains(&keyword) => {}
            keyword if unknown_keywords.len() < MAX_UNKNOWN_KEYWORD_COUNT => {
                unknown_keywords.insert(keyword);
            }
            _ => {}
        }
    }
    let diagnostics = &mut model.diagnostics;
    diagnostics.warnings.push_names(
        "points, lines, curves and free-form surfaces are ignored; convert them to polygons",
        non_polygon_keywords,
    );
    diagnostics.warnings.push_names("these OBJ statements are ignored", unknown_keywords);

    let mut builder = geometry.into_part_builder(&source, diagnostics)?;
    let mut materials = MaterialSet::load_libraries(context, &libraries, diagnostics)?;
    let mut appearances = HashMap::new();
    // By material index, so that a long name is hashed once and not for each run.
    let mut cached = None;
    for run in grouping.runs {
        cached.take_if(|(index, _)| *index != run.material_index);
        let (_, (material, appearance)) = cached.get_or_insert_with(|| {
            let name = &*grouping.material_names[run.material_index];
            let entry = appearances.entry(name).or_insert_with(|| {
                (truncate_name(name), materials.load_appearance(name, &mut model.diagnostics))
            });
            (run.material_index, entry.clone())
        });
        let mut part = builder.build_part(run.faces);
        appearance.apply_to_part(&mut part);
        let object = ModelObject {
            node: run.node,
            role: ObjectRole::default(),
            material: material.clone(),
            color_source: appearance.color_source,
            part,
        };
        model.add_object(context, object)?;
    }
    Ok(model)
}

/// Counts the triangles before any is stored.
fn check_size(context: &ImportContext, source: &SourceText) -> Result<(), FileError> {
    // Each triangle takes at least a digit and a separator.
    if source.text().len() <= 2 * MAX_TRIANGLE_COUNT {
        return Ok(());
    }
    let mut triangle_count = 0;
    for statement in iter_statements(source.text()) {
        if matches!(statement.keyword, "f" | "fo") {
            triangle_count += statement.iter_words().skip(2).take(MAX_TRIANGLE_COUNT + 1).count();
            check_triangle_limit(context, triangle_count)?;
        }
    }
    Ok(())
}

fn is_blender_export(text: &str) -> bool {
    let mut header =
        text.lines().map(str::trim).take_while(|line| line.is_empty() || line.starts_with('#'));
    header.any(|line| line.starts_with("# Blender"))
}
