//! Tracks the object, group and material that apply to the next face of an OBJ file.

use std::{borrow::Cow, ops::Range};

use glam::Vec3;

use crate::{
    file_io::FileError,
    import::{
        ImportContext,
        model::objects::{Model, ModelNode, NodeId, truncate_name},
    },
};

/// Consecutive faces with the same node and material.
pub(super) struct FaceRun {
    pub node: NodeId,
    /// An index into [`Grouping::material_names`].
    pub material_index: usize,
    pub faces: Range<usize>,
}

/// The last `o` or `g` statement, if no element has followed it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum PendingScope {
    None,
    Object,
    /// A group that directly follows an `o`.
    InnerGroup,
    Group,
}

/// A group normally belongs to the preceding object and ends with it. A `g` that directly
/// precedes an `o` instead contains the objects that follow, until the next `g`.
pub(super) struct Grouping<'a> {
    pub runs: Vec<FaceRun>,
    /// One entry for each `usemtl`. Entry 0 is empty and means no material.
    pub material_names: Vec<Cow<'a, str>>,
    material_index: usize,
    is_material_used: bool,
    /// A material lasts until the next `usemtl`, but Blender writes none for an object without one.
    resets_material_per_object: bool,
    node: NodeId,
    object: Option<NodeId>,
    outer_group: Option<NodeId>,
    pending: PendingScope,
}

impl<'a> Grouping<'a> {
    pub fn new(
        context: &ImportContext,
        model: &mut Model,
        is_blender_export: bool,
    ) -> Result<Self, FileError> {
        Ok(Self {
            runs: Vec::new(),
            material_names: vec![Cow::Borrowed("")],
            material_index: 0,
            is_material_used: false,
            resets_material_per_object: is_blender_export,
            node: model.add_node(context, ModelNode::default())?,
            object: None,
            outer_group: None,
            pending: PendingScope::None,
        })
    }

    pub fn begin_object(
        &mut self,
        context: &ImportContext,
        model: &mut Model,
        name: &str,
    ) -> Result<(), FileError> {
        if self.pending == PendingScope::Group {
            model.nodes[self.node.0].parent = None;
            self.outer_group = Some(self.node);
        }
        if self.resets_material_per_object && self.is_material_used {
            self.material_index = 0;
        }
        let node = ModelNode {
            name: truncate_name(name),
            parent: self.outer_group,
            ..ModelNode::default()
        };
        self.node = model.add_node(context, node)?;
        self.object = Some(self.node);
        self.pending = PendingScope::Object;
        Ok(())
    }

    pub fn begin_group(
        &mut self,
        context: &ImportContext,
        model: &mut Model,
        names: &str,
    ) -> Result<(), FileError> {
        let follows_object =
            matches!(self.pending, PendingScope::Object | PendingScope::InnerGroup);
        if !follows_object && self.outer_group.take().is_some() {
            self.object = None;
        }
        let name = truncate_name(names);
        let node =
            ModelNode { name, is_name_list: true, parent: self.object, ..ModelNode::default() };
        self.node = model.add_node(context, node)?;
        self.pending = if follows_object { PendingScope::InnerGroup } else { PendingScope::Group };
        Ok(())
    }

    pub fn set_material(&mut self, name: Cow<'a, str>) {
        if self.material_names[self.material_index] != name {
            self.material_index = self.material_names.len();
            self.material_names.push(name);
        }
        self.is_material_used = false;
    }

    /// Makes the first vertex of an object its origin, so that a single vertex can mark a start.
    pub fn record_vertex(&self, model: &mut Model, position: Vec3) {
        if let (PendingScope::Object | PendingScope::InnerGroup, Some(object)) =
            (self.pending, self.object)
        {
            model.nodes[object.0].origin.get_or_insert(position);
        }
    }

    /// To be called for a point, a line or a free-form element.
    pub fn record_element(&mut self) {
        self.pending = PendingScope::None;
        self.is_material_used = true;
    }

    pub fn record_face(&mut self, face_index: usize) {
        self.record_element();
        let Self { node, material_index, .. } = *self;
        match self.runs.last_mut() {
            Some(run) if run.node == node && run.material_index == material_index => {
                run.faces.end = face_index + 1;
            }
            _ => {
                self.runs.push(FaceRun { node, material_index, faces: face_index..face_index + 1 })
            }
        }
    }
}
