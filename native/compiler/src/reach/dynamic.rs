//! What the overlay can do with a runtime type alone. Each ability is given to the shapes that runtime types can have,
//! once the overlay's entry point for it is reached.

use cil2jvm_ir::{Class, Symbol};
use cil2jvm_types::{Category, Kind, Type};
use rustc_hash::FxHashSet;

use super::{OrderedSet, Reacher};
use crate::export::Facade;
use crate::model::classes::ClassKey;
use crate::model::runtime::Helper;
use crate::model::symbols::Body;

#[derive(Default)]
pub(super) struct Dynamic {
    described: FxHashSet<Type>,
    /// The value types that arrays may hold, which the overlay boxes for `Array.GetValue`.
    elements: Vec<Type>,
    /// The struct classes that specialised code uses, and so expects universal code to use too.
    pub cells: OrderedSet<Class>,
    /// The entry points and static interfaces that the shapes so far have been checked against, and how many shapes.
    checked: (usize, usize),
}

impl Reacher<'_, '_> {
    pub fn describe(&mut self, ty: Type) {
        let program = self.program;
        if self.dynamic.described.insert(ty) {
            if program.definition(ty).is_some() {
                self.reached.shapes.entry(program.shape(ty)).or_default();
            }
            program.parts(ty).iter().for_each(|&part| self.describe(part));
            if let Kind::Vector(element) | Kind::Array(element, _) = *program.kind(ty) {
                let boxed = program.nullable_underlying(element).unwrap_or(element);
                self.dynamic.elements.extend(program.is_value_type(boxed).then(|| program.shape(boxed)));
            }
        }
    }

    pub(super) fn allow_dynamic_uses(&mut self) {
        let program = self.program;
        let helpers = [Helper::NewBox, Helper::Construct, Helper::NewMulticast, Helper::NewCell, Helper::Allocate];
        let [boxes, constructs, multicasts, cells, allocates] = helpers.map(|helper| self.is_reached(helper));
        if cells.is_some() {
            std::mem::take(&mut self.dynamic.cells)
                .into_iter()
                .filter_map(|it| program.class_type(it))
                .for_each(|it| self.describe(it));
        }
        for class in self.reached.classes.keys().copied().collect::<Vec<_>>() {
            match (program.class_key(class), program.class_type(class)) {
                (ClassKey::Closure(closure), Some(shape)) if closure.delegate.is_some() && multicasts.is_some() => {
                    self.allow_allocation(shape, multicasts)
                }
                (ClassKey::Facade(Facade::Lambda(_)), Some(shape)) if multicasts.is_some() => {
                    self.allow_allocation(shape, multicasts)
                }
                (ClassKey::Closure(_) | ClassKey::Facade(_), _) => {}
                _ if program.is_interface_class(class) => {}
                (_, Some(shape)) if allocates.is_some() && !program.parts(shape).is_empty() => {
                    self.allow_allocation(shape, allocates)
                }
                _ => {}
            }
        }
        if boxes.is_some() {
            for element in std::mem::take(&mut self.dynamic.elements) {
                self.has_instances(element).then(|| self.allow_allocation(element, boxes));
            }
        }
        // Short of universal code and `Activator`, nothing else but an enum is boxed by its runtime type.
        let boxes_any = cells.or(constructs);
        let demands = [boxes, constructs, cells].iter().flatten().count() + self.slots.static_interfaces.len();
        let (checked_demands, checked_shapes) =
            std::mem::replace(&mut self.dynamic.checked, (demands, self.reached.shapes.len()));
        let fresh = self.reached.shapes.keys().skip(if demands == checked_demands { checked_shapes } else { 0 });
        for shape in fresh.copied().filter(|&shape| self.has_instances(shape)).collect::<Vec<_>>() {
            let mut interfaces = program.all_interfaces(shape).iter().filter_map(|&it| program.definition(it));
            let boxes = if matches!(program.category(shape), Some(Category::Enum(_))) { boxes } else { boxes_any };
            if boxes.is_some() && program.is_value_type(shape) && !self.is_private_state_machine(shape) {
                self.allow_allocation(shape, boxes);
            } else if interfaces.any(|interface| self.slots.static_interfaces.contains(&interface)) {
                self.allow_allocation(shape, self.is_reached(Helper::Prototype));
            }
            let is_abstract = program.type_info(shape).is_some_and(|info| info.is_abstract());
            if constructs.is_some() && !is_abstract && program.default_constructor(shape).is_some() {
                self.allow_allocation(shape, constructs);
                self.reached.shapes[&shape].construct = Some(self.thunk(Body::Construct(shape), constructs));
            }
        }
    }

    /// Only its own method and its builder handle it, and neither does so by its runtime type.
    fn is_private_state_machine(&self, shape: Type) -> bool {
        let program = self.program;
        let is_machine =
            |&interface: &Type| program.type_info(interface).is_some_and(|it| it.name == "IAsyncStateMachine");
        program.parts(shape).is_empty()
            && program.definition(shape).is_some_and(|it| !program.is_kept_whole(it.assembly))
            && program.all_interfaces(shape).iter().any(is_machine)
    }

    fn has_instances(&self, shape: Type) -> bool {
        let program = self.program;
        let core = program.core();
        ![core.string, core.void, core.array, core.typed_reference].contains(&shape)
            && program.category(shape) != Some(Category::Interface)
            && !program.is_java_type(shape)
            && program.load_failure(shape).is_none()
    }

    pub(super) fn allow_allocation(&mut self, shape: Type, reason: Option<Symbol>) {
        if self.reached.shapes.entry(shape).or_default().allocate.is_none() {
            self.reached.shapes[&shape].allocate =
                Some(self.thunk(Body::Allocate(self.program.instance_class(shape), shape), reason));
        }
    }

    fn thunk(&mut self, body: Body, reason: Option<Symbol>) -> Symbol {
        let symbol = self.program.symbol(body);
        self.need(symbol, reason);
        symbol
    }
}
