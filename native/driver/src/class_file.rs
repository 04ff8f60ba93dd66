//! Reads as much of a class file (JVMS 4.1) as is needed to rename in it, or to leave members out of it.

const UTF8: u8 = 1;
const STRING: u8 = 8;
const ACC_SYNTHETIC: u16 = 0x1000;

/// The magic number, the version and the constant pool's count.
const HEADER_LENGTH: usize = 10;

type Members<'a> = Vec<&'a [u8]>;

pub struct ClassFile<'a> {
    bytes: &'a [u8],
    /// Each constant with its tag, by index. Unusable indices are empty.
    constants: Vec<&'a [u8]>,
    /// All that follows the constant pool.
    body: &'a [u8],
}

impl<'a> ClassFile<'a> {
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let (mut constants, mut body) = (vec![&bytes[..0]], bytes.get(HEADER_LENGTH..)?);
        while constants.len() < number(bytes, HEADER_LENGTH - 2)? {
            let (length, slots) = match *body.first()? {
                UTF8 => (3 + number(body, 1)?, 1),
                5 | 6 => (9, 2),
                3 | 4 | 9..=12 | 17 | 18 => (5, 1),
                15 => (4, 1),
                7 | STRING | 16 | 19 | 20 => (3, 1),
                _ => return None,
            };
            constants.push(body.split_off(..length)?);
            constants.resize(constants.len() + slots - 1, &[]);
        }
        Some(ClassFile { bytes, constants, body })
    }

    /// The class with each text constant passed through `rename`, which is told whether it is a string literal.
    pub fn renamed(&self, rename: impl Fn(&[u8], bool) -> Vec<u8>) -> Option<Vec<u8>> {
        let mut is_literal = vec![false; self.constants.len()];
        for constant in self.constants.iter().filter(|constant| constant.first() == Some(&STRING)) {
            *is_literal.get_mut(number(constant, 1)?)? = true;
        }
        let mut class = self.bytes[..HEADER_LENGTH].to_vec();
        for (constant, is_literal) in self.constants.iter().zip(is_literal) {
            if let [UTF8, _, _, text @ ..] = constant {
                let text = rename(text, is_literal);
                class.push(UTF8);
                class.extend(u16::try_from(text.len()).ok()?.to_be_bytes());
                class.extend(text);
            } else {
                class.extend(*constant);
            }
        }
        class.extend(self.body);
        Some(class)
    }

    pub fn is_synthetic(&self) -> bool {
        is_synthetic(self.body)
    }

    /// The names of the superclass and the interfaces, in modified UTF-8.
    pub fn supertypes(&self) -> impl Iterator<Item = &'a [u8]> {
        let interfaces = (0..number(self.body, 6).unwrap_or(0)).map(|index| 8 + 2 * index);
        [4].into_iter().chain(interfaces).filter_map(|offset| {
            let class = self.constants.get(number(self.body, offset)?)?;
            self.constants.get(number(class, 1)?)?.get(3..)
        })
    }

    /// The classes in the descriptors of the members that are not synthetic.
    pub fn types_of_members(&self) -> impl Iterator<Item = &'a [u8]> {
        let members = self.visible_members().into_iter().flat_map(|(_, members, _)| members.concat());
        let descriptors = members.filter_map(|member| self.constants.get(number(member, 4)?)?.get(3..));
        let parts = descriptors.flat_map(|descriptor| descriptor.split(|&byte| byte == b';'));
        parts.filter_map(|part| part.splitn(2, |&byte| byte == b'L').nth(1))
    }

    pub fn without_synthetic_members(&self) -> Option<Vec<u8>> {
        let (before, members, after) = self.visible_members()?;
        let tables = members.map(|members| [&(members.len() as u16).to_be_bytes()[..], &members.concat()].concat());
        Some([before, &tables[0], &tables[1], after].concat())
    }

    /// The fields and the methods that are not synthetic, between the bytes before and after all members.
    fn visible_members(&self) -> Option<(&'a [u8], [Members<'a>; 2], &'a [u8])> {
        let mut rest = self.body.get(8 + 2 * number(self.body, 6)?..)?;
        let before = &self.bytes[..self.bytes.len() - rest.len()];
        let mut table = || {
            let count = number(rest.split_off(..2)?, 0)?;
            let members: Vec<_> = (0..count).map(|_| take_member(&mut rest)).collect::<Option<_>>()?;
            Some(members.into_iter().filter(|member| !is_synthetic(member)).collect())
        };
        Some((before, [table()?, table()?], rest))
    }
}

fn take_member<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let mut length = 8;
    for _attribute in 0..number(bytes, 6)? {
        length += 6 + (number(bytes, length + 2)? << 16 | number(bytes, length + 4)?);
    }
    bytes.split_off(..length)
}

fn is_synthetic(item: &[u8]) -> bool {
    number(item, 0).is_some_and(|flags| flags as u16 & ACC_SYNTHETIC != 0)
}

fn number(bytes: &[u8], offset: usize) -> Option<usize> {
    Some(u16::from_be_bytes(*bytes.get(offset..)?.first_chunk()?).into())
}
