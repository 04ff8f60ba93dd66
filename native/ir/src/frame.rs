//! Values kept in a pair of arrays, for when they must cross a call that cannot take them as arguments.

use cil2jvm_types::Scalar;

use crate::function::{Block, Function, Value};
use crate::op::{Class, Const, Conversion, Op, Ty};

/// The classes of `long[]` and `Object[]`.
#[derive(Clone, Copy)]
pub struct FrameClasses {
    pub numbers: Class,
    pub references: Class,
}

impl FrameClasses {
    pub fn types(self) -> [Ty; 2] {
        [self.numbers, self.references].map(Ty::Ref)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Place {
    index: i32,
    ty: Ty,
}

/// How many numbers and references a frame holds.
#[derive(Clone, Copy, Default)]
pub(crate) struct FrameSize([i32; 2]);

impl FrameSize {
    pub fn add(&mut self, ty: Ty) -> Place {
        let count = &mut self.0[usize::from(ty.class().is_some())];
        *count += 1;
        Place { index: *count - 1, ty }
    }
}

#[derive(Clone, Copy)]
pub struct Frame {
    pub classes: FrameClasses,
    /// The numbers, then the references.
    pub arrays: [Value; 2],
}

impl Frame {
    /// A new frame that holds the values.
    pub fn pack(function: &mut Function, block: Block, classes: FrameClasses, values: &[Value]) -> Frame {
        let mut size = FrameSize::default();
        let places: Vec<_> = values.iter().map(|&value| size.add(function.ty(value))).collect();
        let frame = Frame::allocate(function, block, classes, size);
        places.into_iter().zip(values).for_each(|(place, &value)| frame.store(function, block, place, value));
        frame
    }

    /// The values that [`Frame::pack`] was given.
    pub fn unpack(self, function: &mut Function, block: Block, types: &[Ty]) -> Vec<Value> {
        let mut size = FrameSize::default();
        types.iter().map(|&ty| self.load(function, block, size.add(ty))).collect()
    }

    pub(crate) fn allocate(function: &mut Function, block: Block, classes: FrameClasses, size: FrameSize) -> Frame {
        let arrays = [(classes.numbers, size.0[0]), (classes.references, size.0[1])].map(|(class, length)| {
            let length = function.add_constant(Const::Int(length));
            function.append(block, Op::NewArray(class), &[length], Some(Ty::Ref(class)))
        });
        Frame { classes, arrays }
    }

    fn array(self, ty: Ty) -> (Class, Value, Ty) {
        match ty {
            Ty::Ref(_) => (self.classes.references, self.arrays[1], Ty::OBJECT),
            _ => (self.classes.numbers, self.arrays[0], Ty::Long),
        }
    }

    pub(crate) fn store(self, function: &mut Function, block: Block, place: Place, value: Value) {
        let (class, array, _) = self.array(place.ty);
        let steps: &[_] = match place.ty {
            Ty::Int => &[(Conversion::To(Scalar::I64), Ty::Long)],
            Ty::Float => &[(Conversion::Reinterpret, Ty::Int), (Conversion::To(Scalar::I64), Ty::Long)],
            Ty::Double => &[(Conversion::Reinterpret, Ty::Long)],
            Ty::Long | Ty::Ref(_) => &[],
        };
        let (index, stored) = (function.add_constant(Const::Int(place.index)), convert(function, block, value, steps));
        function.append(block, Op::ArrayStore(class), &[array, index, stored], None);
    }

    pub(crate) fn load(self, function: &mut Function, block: Block, place: Place) -> Value {
        if place.ty == Ty::Ref(Class::NULL) {
            return function.add_constant(Const::Null);
        }
        let ((class, array, element), index) = (self.array(place.ty), function.add_constant(Const::Int(place.index)));
        let value =
            function.append(block, Op::ArrayLoad { array: class, checked: false }, &[array, index], Some(element));
        let steps: &[_] = match place.ty {
            Ty::Int => &[(Conversion::To(Scalar::I32), Ty::Int)],
            Ty::Float => &[(Conversion::To(Scalar::I32), Ty::Int), (Conversion::Reinterpret, Ty::Float)],
            Ty::Double => &[(Conversion::Reinterpret, Ty::Double)],
            Ty::Long | Ty::OBJECT => &[],
            Ty::Ref(known) => return function.append(block, Op::Narrow(known), &[value], Some(place.ty)),
        };
        convert(function, block, value, steps)
    }
}

fn convert(function: &mut Function, block: Block, value: Value, steps: &[(Conversion, Ty)]) -> Value {
    steps.iter().fold(value, |value, &(step, ty)| function.append(block, Op::Convert(step), &[value], Some(ty)))
}
