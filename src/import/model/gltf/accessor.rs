//! Random access to the elements of an accessor: strided, sparse, quantized or all zero.

use super::{
    container::GltfFile,
    schema::{Integer, Sparse},
};
use crate::file_io::{FileError, quote_excerpt};

#[derive(Clone, Copy, PartialEq, Eq)]
enum ComponentType {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl ComponentType {
    fn from_code(Integer(code): Integer) -> Option<Self> {
        match code {
            5120 => Some(Self::I8),
            5121 => Some(Self::U8),
            5122 => Some(Self::I16),
            5123 => Some(Self::U16),
            5125 => Some(Self::U32),
            5126 => Some(Self::F32),
            _ => None,
        }
    }

    fn get_size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    /// The stored value that a normalized accessor maps to 1.
    fn get_max(self) -> f64 {
        match self {
            Self::I8 => i8::MAX.into(),
            Self::U8 => u8::MAX.into(),
            Self::I16 => i16::MAX.into(),
            Self::U16 => u16::MAX.into(),
            Self::U32 => u32::MAX.into(),
            Self::F32 => 1.0,
        }
    }

    /// The component at the start of `bytes`, or 0 if `bytes` is too short.
    fn decode_component(self, bytes: &[u8]) -> f64 {
        match (self, bytes) {
            (Self::I8, &[a, ..]) => a.cast_signed().into(),
            (Self::U8, &[a, ..]) => a.into(),
            (Self::I16, &[a, b, ..]) => i16::from_le_bytes([a, b]).into(),
            (Self::U16, &[a, b, ..]) => u16::from_le_bytes([a, b]).into(),
            (Self::U32, &[a, b, c, d, ..]) => u32::from_le_bytes([a, b, c, d]).into(),
            (Self::F32, &[a, b, c, d, ..]) => f32::from_le_bytes([a, b, c, d]).into(),
            _ => 0.0,
        }
    }
}

/// An accessor whose byte ranges are validated.
pub(super) struct AccessorReader<'a> {
    pub count: usize,
    pub component_count: usize,
    pub is_normalized: bool,
    component_type: ComponentType,
    /// Empty if the accessor has no buffer view, which makes every element 0.
    bytes: &'a [u8],
    stride: usize,
    /// Element indices, in ascending order, with the bytes that replace each element.
    sparse_elements: Vec<(usize, &'a [u8])>,
}

impl<'a> AccessorReader<'a> {
    /// Fails unless the accessor's type is one of `expected_types`, such as `VEC3`.
    pub fn new(
        file: &'a GltfFile,
        index: Integer,
        expected_types: &[&str],
    ) -> Result<Self, FileError> {
        let accessor = file.get_item(&file.document.accessors, "accessors", index)?;
        let invalid =
            |cause: &str| file.context.create_error(format!("accessors[{index}] {cause}"));
        let component_type =
            ComponentType::from_code(accessor.component_type).ok_or_else(|| {
                invalid(&format!("has the unknown componentType {}", accessor.component_type))
            })?;
        let component_count = match accessor.element_type.as_str() {
            actual if !expected_types.contains(&actual) => {
                let expected = expected_types.join(" or ");
                return Err(invalid(&format!(
                    "has type {}, expected {expected}",
                    quote_excerpt(actual)
                )));
            }
            "VEC2" => 2,
            "VEC3" => 3,
            "VEC4" => 4,
            "MAT4" => 16,
            _ => 1,
        };
        let element_size = component_count * component_type.get_size();
        let mut reader = Self {
            count: accessor.count.0,
            component_count,
            is_normalized: accessor.normalized,
            component_type,
            bytes: &[],
            stride: 0,
            sparse_elements: Vec::new(),
        };
        if let Some(view_index) = accessor.buffer_view {
            let (view, stride) = file.get_view(view_index)?;
            reader.stride = if stride == 0 { element_size } else { stride };
            if reader.stride < element_size {
                return Err(invalid(&format!("has elements larger than its byteStride {stride}")));
            }
            let length = (reader.count.checked_sub(1))
                .map_or(0, |last| last.saturating_mul(reader.stride).saturating_add(element_size));
            reader.bytes = slice_bytes(view, accessor.byte_offset, length).ok_or_else(|| {
                invalid(&format!("with count {} exceeds bufferViews[{view_index}]", reader.count))
            })?;
        }
        if let Some(sparse) = &accessor.sparse {
            reader.sparse_elements = read_sparse_elements(file, sparse, element_size)?
                .filter(|elements| elements.last().is_none_or(|last| last.0 < reader.count))
                .ok_or_else(|| invalid("has sparse indices or values that are out of range"))?;
        }
        Ok(reader)
    }

    /// The first `N` components of the element at `index`. Missing components are 0.
    pub fn read_element<const N: usize>(&self, index: usize) -> [f32; N] {
        let bytes = self.get_element_bytes(index);
        std::array::from_fn(|component| {
            if component >= self.component_count {
                return 0.0;
            }
            let bytes = bytes.get(component * self.component_type.get_size()..).unwrap_or_default();
            let value = self.component_type.decode_component(bytes);
            match self.is_normalized && self.component_type != ComponentType::F32 {
                true => (value / self.component_type.get_max()).max(-1.0) as f32,
                false => value as f32,
            }
        })
    }

    /// The scalar at `index`, without the precision loss of `f32`.
    pub fn read_integer(&self, index: usize) -> u32 {
        self.component_type.decode_component(self.get_element_bytes(index)) as u32
    }

    fn get_element_bytes(&self, index: usize) -> &'a [u8] {
        match self.sparse_elements.binary_search_by_key(&index, |element| element.0) {
            Ok(found) => self.sparse_elements[found].1,
            Err(_) => self.bytes.get(index.saturating_mul(self.stride)..).unwrap_or_default(),
        }
    }
}

type SparseElements<'a> = Vec<(usize, &'a [u8])>;

/// `None` if the index type is unknown or an array exceeds its buffer view.
fn read_sparse_elements<'a>(
    file: &'a GltfFile,
    sparse: &Sparse,
    element_size: usize,
) -> Result<Option<SparseElements<'a>>, FileError> {
    let (index_view, _) = file.get_view(sparse.indices.buffer_view)?;
    let (value_view, _) = file.get_view(sparse.values.buffer_view)?;
    let get_length = |size: usize| sparse.count.0.saturating_mul(size);
    file.context.consume_byte_budget(get_length(size_of::<(usize, &[u8])>()) as u64)?;
    let read = || {
        let index_type = ComponentType::from_code(sparse.indices.component_type)?;
        let index_size = index_type.get_size();
        let indices = slice_bytes(index_view, sparse.indices.byte_offset, get_length(index_size))?;
        let values = slice_bytes(value_view, sparse.values.byte_offset, get_length(element_size))?;
        let indices =
            indices.chunks(index_size).map(|bytes| index_type.decode_component(bytes) as usize);
        let mut elements: Vec<_> = indices.zip(values.chunks(element_size)).collect();
        elements.sort_by_key(|element| element.0);
        Some(elements)
    };
    Ok(read())
}

fn slice_bytes(bytes: &[u8], offset: Integer, length: usize) -> Option<&[u8]> {
    bytes.get(offset.0..)?.get(..length)
}
