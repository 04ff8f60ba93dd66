//! The classes that hold a field's `VarHandle`. A class initialiser starts much faster than a dynamic constant would.

use cil2jvm_classfile::{Class as ClassFile, Code, Constant, Descriptor, Field, Invoke, Method, access};
use cil2jvm_ir::Member;

use super::{Emitter, INTERNAL};
use crate::model::objects::VAR_HANDLE;
use crate::model::symbols::JavaAccess;

const HANDLES: &str = "java/lang/invoke/MethodHandles";
const LOOKUP: &str = "java/lang/invoke/MethodHandles$Lookup";
const FIELD: &str = "java/lang/reflect/Field";

impl Emitter<'_, '_> {
    pub(super) fn add_field_handle(&self, field: Member, file: &mut ClassFile) {
        let program = self.program;
        let jdk = |class, name, descriptor: String| {
            program.jdk_member(JavaAccess::Static, class, name, &descriptor).reference
        };
        let (target, holder) = (self.field_reference(field), self.field_reference(program.field_handle(field)));
        let mut code = Code::new(&[]);
        code.invoke(Invoke::Static, jdk(HANDLES, "lookup", format!("()L{LOOKUP};")));
        code.constant(Constant::Class(target.class));
        code.string(&target.name);
        code.invoke(Invoke::Virtual, jdk("java/lang/Class", "getField", format!("(Ljava/lang/String;)L{FIELD};")));
        code.invoke(Invoke::Virtual, jdk(LOOKUP, "unreflectVarHandle", format!("(L{FIELD};)L{VAR_HANDLE};")));
        file.fields.push(Field::new(INTERNAL | access::STATIC | access::FINAL, holder.name.clone(), holder.ty.clone()));
        code.put_static(holder);
        code.ret(None);
        file.methods.push(Method::new(access::STATIC, "<clinit>", Descriptor::new([], None), Some(code)));
    }
}
