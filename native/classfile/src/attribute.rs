//! Lists of attributes (JVMS 4.7), whose counts and lengths are known only once they are written.

use crate::Error;
use crate::pool::{Bytes, Pool};

pub(crate) struct Attributes<'a> {
    out: &'a mut Vec<u8>,
    pub pool: &'a mut Pool,
    count_at: usize,
    count: u16,
}

impl<'a> Attributes<'a> {
    pub fn begin(out: &'a mut Vec<u8>, pool: &'a mut Pool) -> Self {
        let count_at = out.len();
        out.u16(0);
        Self { out, pool, count_at, count: 0 }
    }

    pub fn add(
        &mut self,
        name: &str,
        write: impl FnOnce(&mut Vec<u8>, &mut Pool) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.count += 1;
        self.out[self.count_at..][..2].copy_from_slice(&self.count.to_be_bytes());
        self.out.u16(self.pool.utf8(name));
        self.out.i32(0);
        let start = self.out.len();
        write(self.out, self.pool)?;
        let length = (self.out.len() - start) as u32;
        self.out[start - 4..start].copy_from_slice(&length.to_be_bytes());
        Ok(())
    }

    /// Adds an attribute that is one index into the pool.
    pub fn add_index(&mut self, name: &str, index: impl FnOnce(&mut Pool) -> u16) -> Result<(), Error> {
        self.add(name, |out, pool| {
            out.u16(index(pool));
            Ok(())
        })
    }

    /// Adds an attribute that is a counted table of rows, unless there are none.
    pub fn add_table<T, const COLUMNS: usize>(
        &mut self,
        name: &'static str,
        rows: &[T],
        columns: impl Fn(&T, &mut Pool) -> [u16; COLUMNS],
    ) -> Result<(), Error> {
        if rows.is_empty() {
            return Ok(());
        }
        self.add(name, |out, pool| {
            out.count(rows.len(), name)?;
            rows.iter().flat_map(|row| columns(row, pool)).for_each(|value| out.u16(value));
            Ok(())
        })
    }
}
