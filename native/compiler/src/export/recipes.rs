//! Generic code has only the runtime type of a `T`. Where that may be a collection, a delegate or the like, the overlay
//! finds the conversion in a table of recipes, one for each definition that `selection` has seen as a type argument.

use cil2jvm_ir::Terminator;
use cil2jvm_types::{Kind, Type, TypeDef};

use super::java_type::Crossing;
use super::{Bound, Export, Facade};
use crate::build::Builder;
use crate::model::symbols::{Body, Callable};
use crate::problem::Outcome;
use crate::program::Program;

impl Program<'_> {
    /// Whether generic code converts the type's values as other code does.
    pub(super) fn crosses_dynamically(&self, ty: Type) -> bool {
        let has_recipe = || self.definition(ty).is_some_and(|definition| self.recipes().contains(&definition));
        let crosses = match self.crossing(ty) {
            Some(Crossing::Mapped(mapping)) => mapping.is_dynamic || has_recipe(),
            Some(Crossing::Delegate(_) | Crossing::Tuple(_)) => has_recipe(),
            // Java would expect an `Integer[]` where the runtime type says `int[]`.
            Some(Crossing::Array(element) | Crossing::Rectangle(element, _)) => self.variable_within(element).is_none(),
            Some(Crossing::Span(_)) | None => false,
            Some(_) => true,
        };
        crosses && self.parts(ty).iter().all(|&part| self.crosses_dynamically(part))
    }

    /// `None` for a delegate that Java cannot express.
    fn recipe_class(&self, definition: TypeDef) -> Option<String> {
        let class = match self.tuple_arity(definition) {
            Some(arity) => Facade::Tuple(arity).class(self),
            None => self.exported_type(self.formal(definition))?.class()?,
        };
        Some(self.class_name(class).replace('/', "."))
    }
}

pub(super) fn add_all(builder: &mut Builder) -> Outcome<()> {
    let program = builder.program;
    for &definition in program.recipes() {
        let Some(class) = program.recipe_class(definition) else { continue };
        let (ty, is_generic) = (program.formal(definition), program.info(definition).is_generic());
        let bound = Bound { ty, context: is_generic.then_some(ty) };
        let handle = builder.type_handle(if is_generic { program.intern(Kind::Definition(definition)) } else { ty })?;
        let [to_java, from_java] = [Export::ToJava(bound), Export::FromJava(bound)]
            .map(|export| builder.call_symbol(Callable::Thunk(program.symbol(Body::Export(export))), &[]));
        let class = builder.string(&class);
        builder.interop("Recipes", "Add", &[handle, class, to_java, from_java]);
    }
    builder.terminate(Terminator::Return(None));
    Ok(())
}
