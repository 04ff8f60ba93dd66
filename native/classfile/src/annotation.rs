//! Annotations on uses of types (JVMS 4.7.20).

use crate::attribute::Attributes;
use crate::pool::Bytes;
use crate::{Error, ErrorKind, JType, Name};

/// An annotation without elements, visible at run time.
#[derive(Clone, Debug)]
pub struct TypeAnnotation {
    pub target: TypeTarget,
    /// From the whole type to the part that is annotated.
    pub path: Vec<PathStep>,
    pub name: Name,
}

#[derive(Clone, Copy, Debug)]
pub enum TypeTarget {
    Field,
    Result,
    Parameter(u8),
}

#[derive(Clone, Copy, Debug)]
pub enum PathStep {
    Element,
    /// Of a wildcard.
    Bound,
    Argument(u8),
}

pub(crate) fn add(attributes: &mut Attributes, annotations: &[TypeAnnotation]) -> Result<(), Error> {
    if annotations.is_empty() {
        return Ok(());
    }
    attributes.add("RuntimeVisibleTypeAnnotations", |out, pool| {
        out.count(annotations.len(), "type annotations")?;
        for annotation in annotations {
            match annotation.target {
                TypeTarget::Field => out.push(0x13),
                TypeTarget::Result => out.push(0x14),
                TypeTarget::Parameter(index) => out.extend([0x16, index]),
            }
            out.push(annotation.path.len().try_into().map_err(|_| ErrorKind::invalid("a type path is too long"))?);
            out.extend(annotation.path.iter().flat_map(|step| match *step {
                PathStep::Element => [0, 0],
                PathStep::Bound => [2, 0],
                PathStep::Argument(index) => [3, index],
            }));
            out.u16(pool.field_descriptor(&JType::class(annotation.name.clone())));
            out.u16(0);
        }
        Ok(())
    })
}
