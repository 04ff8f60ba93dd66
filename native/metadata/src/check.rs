//! The rules of II.22 that the rest of the compiler takes for granted about an assembly's own definitions.
//!
//! .NET's loader enforces them too. References and method bodies are left to whoever follows them, because
//! obfuscators plant junk there that no running code reaches.

use crate::error::{Error, Result, beyond_limit, damaged};
use crate::flags::{field, method, type_def};
use crate::limits;
use crate::module::Module;
use crate::rows::MethodDef;
use crate::signature::{MethodSig, TypeSig};
use crate::token::{Table, Token};

impl Module<'_> {
    /// Checks every type, field and method, in time proportional to the file's size.
    pub fn check(&self) -> Result<()> {
        let global = self.type_def(1)?;
        require(global.fields.start == 1 && global.methods.start == 1, "a field or method belongs to no type")?;
        self.check_sharing()?;
        for row in self.rows(Table::TypeDef) {
            let name = || self.type_name(Token::new(Table::TypeDef, row)).map_or("", |(_, name)| name);
            self.check_type(row).map_err(|error| within(error, "type", name()))?;
        }
        self.check_entry_point()
    }

    /// Rows can share names, blobs, bodies and data, each of which the compiler handles once for every row.
    fn check_sharing(&self) -> Result<()> {
        let body = |row| {
            let body = self.method_body(Some(self.method_def(row).ok()?.rva).filter(|&rva| rva != 0)?).ok()?;
            Some(body.encoded.len() + self.stand_alone_sig(body.locals.row()).map_or(0, |it| it.signature.len()))
        };
        let resource = |row| Some(self.resource_bytes(&self.manifest_resource(row).ok()?).ok()??.len());
        let data = |row| match self
            .field_rva(row)
            .and_then(|_| TypeSig::parse_field(self.field(row).ok()?.signature).ok())?
        {
            TypeSig::ValueType(ty) if ty.table() == Table::TypeDef => Some(self.class_layout(ty.row())?.size as usize),
            _ => None,
        };
        let sizes = (self.tables.heap_uses())
            .chain(self.rows(Table::MethodDef).filter_map(body))
            .chain(self.rows(Table::ManifestResource).filter_map(resource))
            .chain(self.rows(Table::Field).filter_map(data));
        limits::check_unfolded(sizes, self.bytes().len())
    }

    fn check_type(&self, row: u32) -> Result<()> {
        let (token, definition) = (Token::new(Table::TypeDef, row), self.type_def(row)?);
        self.full_type_name(token)?;
        self.generic_arity(token)?;
        let is_interface = definition.flags & type_def::INTERFACE != 0;
        require(!is_interface || definition.extends.is_nil(), "an interface has a base class")?;
        require(self.interfaces(row)?.iter().all(|it| !it.is_nil()), "an implemented interface is nil")?;
        require(self.class_layout(row).is_none_or(|it| it.packing & it.packing.wrapping_sub(1) == 0), "odd packing")?;
        for row in definition.fields {
            let declared = self.field(row)?;
            let ty = TypeSig::parse_field(declared.signature).map_err(|error| within(error, "field", declared.name))?;
            require(*ty.unmodified() != TypeSig::Void, "a field is void")?;
            require(!is_interface || declared.flags & field::STATIC != 0, "an interface has an instance field")?;
        }
        let is_delegate = self.type_name(definition.extends) == Ok(("System", "MulticastDelegate"));
        for row in definition.methods {
            let declared = self.method_def(row)?;
            require(!is_interface || declared.name != ".ctor", "an interface has a constructor")?;
            if is_delegate && declared.name == "Invoke" {
                let signature = MethodSig::parse(declared.signature)?;
                require(
                    signature.has_this && signature.generic_count == 0,
                    "a delegate's Invoke is static or generic",
                )?;
            }
            self.check_method(row, &declared).map_err(|error| within(error, "method", declared.name))?;
        }
        Ok(())
    }

    fn check_method(&self, row: u32, declared: &MethodDef) -> Result<()> {
        let signature = MethodSig::parse(declared.signature)?;
        let is = |flag| declared.flags & flag != 0;
        let arity = self.generic_arity(Token::new(Table::MethodDef, row))?;
        require(signature.generic_count as usize == arity, "its signature has another number of type parameters")?;
        require(is(method::STATIC) != signature.has_this, "its signature and flags disagree on whether it is static")?;
        require(!signature.explicit_this, "its signature has an explicit `this`")?;
        require(signature.parameters.iter().all(|it| *it.unmodified() != TypeSig::Void), "a parameter is void")?;
        let is_plain = *signature.result.unmodified() == TypeSig::Void && arity == 0 && !is(method::VIRTUAL);
        match declared.name {
            ".ctor" => require(is_plain && signature.has_this, "it cannot be a constructor"),
            ".cctor" => require(
                is_plain && !signature.has_this && signature.parameters.is_empty(),
                "it cannot initialise a type",
            ),
            _ => Ok(()),
        }
    }

    fn generic_arity(&self, owner: Token) -> Result<usize> {
        let parameters = self.generic_params(owner)?;
        if parameters.len() > limits::GENERIC_PARAMETERS {
            return Err(beyond_limit("more than", limits::GENERIC_PARAMETERS, "type parameters"));
        }
        let is_in_order = parameters.iter().zip(0..).all(|(parameter, number)| parameter.number == number);
        require(is_in_order, "its type parameters are not numbered in order")?;
        Ok(parameters.len())
    }

    /// II.15.4.1.2.
    fn check_entry_point(&self) -> Result<()> {
        let Some(token) = self.entry_point().filter(|token| token.table() == Table::MethodDef) else { return Ok(()) };
        let signature = MethodSig::parse(self.method_def(token.row())?.signature)?;
        let owner = Token::new(Table::TypeDef, self.method_owner(token.row())?);
        let is_generic = signature.generic_count != 0 || self.generic_arity(owner)? != 0;
        let takes_arguments = match &signature.parameters[..] {
            [only] => matches!(only.unmodified(), TypeSig::SzArray(element) if **element == TypeSig::String),
            parameters => parameters.is_empty(),
        };
        let gives_status = match signature.result.unmodified() {
            TypeSig::Primitive(primitive) => matches!(primitive, crate::Primitive::I32 | crate::Primitive::U32),
            result => *result == TypeSig::Void,
        };
        require(!signature.has_this && !is_generic && takes_arguments && gives_status, "the entry point is no `Main`")
    }
}

fn require(holds: bool, otherwise: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(damaged(otherwise)) }
}

fn within(error: Error, kind: &str, name: &str) -> Error {
    let place = |cause| format!("{cause}, in the {kind} {:?}", &name[..name.floor_char_boundary(100)]).into();
    match error {
        Error::Damaged(cause) => Error::Damaged(place(cause)),
        Error::BeyondLimit(cause) => Error::BeyondLimit(place(cause)),
        other => other,
    }
}
