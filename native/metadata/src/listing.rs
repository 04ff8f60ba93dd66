//! A method's CIL as text.

use crate::body::{Clause, ClauseKind};
use crate::cursor::Cursor;
use crate::error::Result;
use crate::instruction::Op;
use crate::module::Module;
use crate::opcode::{self, TWO_BYTE_PREFIX};
use crate::token::{Table, Token};

impl Module<'_> {
    /// The signature, locals, instructions and exception clauses of a method, one to a line.
    pub fn method_listing(&self, method_def: u32) -> Result<String> {
        let mut lines = vec![format!(".method {}", self.token_text(Token::new(Table::MethodDef, method_def))?)];
        let rva = self.method_def(method_def)?.rva;
        if rva != 0 {
            let body = self.method_body(rva)?;
            lines.push(format!(".maxstack {}", body.max_stack));
            for (slot, local) in self.local_types(&body)?.iter().enumerate() {
                lines.push(format!(".local [{slot}] {}", self.type_text(local)?));
            }
            let mut code = Cursor::new(body.code, "a method's code");
            while !code.is_empty() {
                lines.push(self.instruction_text(&mut code)?);
            }
            for clause in &body.clauses {
                lines.push(self.clause_text(clause)?);
            }
        }
        Ok(lines.join("\n  ") + "\n")
    }

    fn instruction_text(&self, code: &mut Cursor) -> Result<String> {
        let offset = code.position();
        let opcode_size = if code.rest().starts_with(&[TWO_BYTE_PREFIX]) { 2 } else { 1 };
        let (mnemonic, op) = opcode::decode(code)?;
        let text = format!("{}: {mnemonic}", label(offset as u32));
        let has_operand = code.position() > offset + opcode_size;
        Ok(if has_operand { format!("{text} {}", self.operand_text(&op)?) } else { text })
    }

    fn operand_text(&self, op: &Op) -> Result<String> {
        if let Some(token) = op.token() {
            return self.token_text(token);
        }
        let labels = || op.targets().iter().map(|&target| label(target)).collect::<Vec<_>>().join(", ");
        Ok(match op {
            Op::LdArg(index) | Op::LdArgA(index) | Op::StArg(index) => index.to_string(),
            Op::LdLoc(slot) | Op::LdLocA(slot) | Op::StLoc(slot) => slot.to_string(),
            Op::LdcI4(value) => value.to_string(),
            Op::LdcI8(value) => value.to_string(),
            Op::LdcR4(value) => format!("{value:?}"),
            Op::LdcR8(value) => format!("{value:?}"),
            Op::No(value) | Op::Unaligned(value) => value.to_string(),
            Op::Switch(_) => format!("({})", labels()),
            _ => labels(),
        })
    }

    fn clause_text(&self, clause: &Clause) -> Result<String> {
        let kind = match clause.kind {
            ClauseKind::Catch(class) => format!("catch {}", self.token_text(class)?),
            ClauseKind::Filter(start) => format!("filter {}", label(start)),
            ClauseKind::Finally => "finally".into(),
            ClauseKind::Fault => "fault".into(),
        };
        let [protected, handler] =
            [&clause.protected, &clause.handler].map(|range| format!("{} to {}", label(range.start), label(range.end)));
        Ok(format!(".try {protected} {kind} handler {handler}"))
    }
}

fn label(offset: u32) -> String {
    format!("IL_{offset:04x}")
}
