//! Evaluates operations on constants, as the JVM would.

use std::cmp::Ordering;

use cil2jvm_types::Scalar;

use crate::op::{Binary, Comparison, Condition, Const, Conversion, Op};

/// `None` when the operation is not arithmetic, would throw, or would make a NaN, whose bits vary by machine.
pub fn evaluate(op: Op, operands: &[Const]) -> Option<Const> {
    match (op, operands) {
        (Op::Binary(binary), &[left, right]) => self::binary(binary, left, right),
        (Op::Negate, &[Const::Int(value)]) => Some(Const::Int(value.wrapping_neg())),
        (Op::Negate, &[Const::Long(value)]) => Some(Const::Long(value.wrapping_neg())),
        (Op::Convert(conversion), &[value]) => convert(conversion, value),
        (Op::Compare(comparison), &[left, right]) => Some(Const::Int(compare(comparison, left, right)?.into())),
        _ => None,
    }
}

fn real(value: Const) -> Option<f64> {
    match value {
        Const::Float(bits) => Some(f32::from_bits(bits).into()),
        Const::Double(bits) => Some(f64::from_bits(bits)),
        _ => None,
    }
}

fn binary(binary: Binary, left: Const, right: Const) -> Option<Const> {
    if let (Some(a), Some(b)) = (real(left), real(right)) {
        // A double holds these results for two floats closely enough that rounding twice changes nothing.
        let result = match binary {
            Binary::Add => a + b,
            Binary::Sub => a - b,
            Binary::Mul => a * b,
            Binary::Div => a / b,
            _ => return None,
        };
        let scalar = if matches!(left, Const::Float(_)) { Scalar::F32 } else { Scalar::F64 };
        return convert(Conversion::To(scalar), Const::Double(result.to_bits()));
    }
    let (a, b, is_int) = (left.integer()?, right.integer()?, matches!(left, Const::Int(_)));
    let count = b & if is_int { 31 } else { 63 };
    let result = match binary {
        Binary::Add => a.wrapping_add(b),
        Binary::Sub => a.wrapping_sub(b),
        Binary::Mul => a.wrapping_mul(b),
        Binary::Div => a.checked_div(b)?,
        Binary::Rem => a.checked_rem(b)?,
        Binary::And => a & b,
        Binary::Or => a | b,
        Binary::Xor => a ^ b,
        Binary::Shl => a << count,
        Binary::Shr => a >> count,
        Binary::ShrUnsigned if is_int => (a as u32 >> count).into(),
        Binary::ShrUnsigned => (a as u64 >> count) as i64,
    };
    Some(if is_int { Const::Int(result as i32) } else { Const::Long(result) })
}

fn convert(conversion: Conversion, value: Const) -> Option<Const> {
    macro_rules! cast {
        ($number:expr, $scalar:expr) => {
            match $scalar {
                Scalar::I8 => Const::Int(($number as i8).into()),
                Scalar::U8 => Const::Int(($number as u8).into()),
                Scalar::I16 => Const::Int(($number as i16).into()),
                Scalar::U16 => Const::Int(($number as u16).into()),
                Scalar::I32 => Const::Int($number as i32),
                Scalar::I64 => Const::Long($number as i64),
                Scalar::F32 => Const::Float(($number as f32).to_bits()),
                Scalar::F64 => Const::Double(($number as f64).to_bits()),
                Scalar::Reference => return None,
            }
        };
    }
    Some(match (conversion, value) {
        (Conversion::Reinterpret, Const::Int(bits)) => Const::Float(bits as u32),
        (Conversion::Reinterpret, Const::Long(bits)) => Const::Double(bits as u64),
        (Conversion::Reinterpret, Const::Float(bits)) => Const::Int(bits as i32),
        (Conversion::Reinterpret, Const::Double(bits)) => Const::Long(bits as i64),
        (Conversion::To(scalar), Const::Int(_) | Const::Long(_)) => cast!(value.integer()?, scalar),
        (Conversion::To(scalar), _) => cast!(real(value).filter(|number| !number.is_nan())?, scalar),
        _ => return None,
    })
}

fn compare(Comparison { condition, unsigned }: Comparison, left: Const, right: Const) -> Option<bool> {
    let ordering = match (left, right) {
        (Const::Null | Const::Text(_), _) => {
            if left == right {
                Ordering::Equal
            } else {
                Ordering::Greater
            }
        }
        (Const::Float(_) | Const::Double(_), _) => match real(left)?.partial_cmp(&real(right)?) {
            Some(ordering) => ordering,
            None => return Some(unsigned),
        },
        // Sign extension keeps the unsigned order of two `Int`s.
        _ if unsigned => (left.integer()? as u64).cmp(&(right.integer()? as u64)),
        _ => left.integer()?.cmp(&right.integer()?),
    };
    Some(match condition {
        Condition::Equal => ordering.is_eq(),
        Condition::NotEqual => ordering.is_ne(),
        Condition::Less => ordering.is_lt(),
        Condition::LessOrEqual => ordering.is_le(),
        Condition::Greater => ordering.is_gt(),
        Condition::GreaterOrEqual => ordering.is_ge(),
    })
}
