//! The PE container (II.25).

use object::LittleEndian as LE;
use object::pe;
use object::read::pe::{DataDirectories, ImageNtHeaders, SectionTable};

use crate::cursor::Cursor;
use crate::error::{Error, Result, damaged};

#[derive(Clone)]
pub(crate) struct Image<'a> {
    pub bytes: &'a [u8],
    pub directories: DataDirectories<'a>,
    sections: SectionTable<'a>,
}

impl<'a> Image<'a> {
    /// The machine field is not checked, since ReadyToRun images combine it with a code for their operating system.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        if !bytes.starts_with(b"MZ") {
            return Err(Error::NotPe);
        }
        let start = pe::ImageDosHeader::parse(bytes).map_err(|_| Error::Truncated)?.nt_headers_offset();
        let headers = bytes.get(start as usize..).filter(|rest| rest.len() >= 4).ok_or(Error::Truncated)?;
        if !headers.starts_with(b"PE\0\0") {
            return Err(Error::NotPe);
        }
        match object::read::pe::optional_header_magic(bytes).map_err(|_| Error::Truncated)? {
            pe::IMAGE_NT_OPTIONAL_HDR32_MAGIC => Self::parse_headers::<pe::ImageNtHeaders32>(bytes, start.into()),
            pe::IMAGE_NT_OPTIONAL_HDR64_MAGIC => Self::parse_headers::<pe::ImageNtHeaders64>(bytes, start.into()),
            _ => Err(Error::NotPe),
        }
    }

    fn parse_headers<Headers: ImageNtHeaders>(bytes: &'a [u8], mut offset: u64) -> Result<Self> {
        let (headers, directories) = Headers::parse(bytes, &mut offset).map_err(|_| Error::Truncated)?;
        let sections = headers.sections(bytes, offset).map_err(|_| Error::Truncated)?;
        if sections.max_section_file_offset() > bytes.len() as u64 {
            return Err(Error::Truncated);
        }
        Ok(Self { bytes, directories, sections })
    }

    pub fn cli_header(&self) -> Result<&'a pe::ImageCor20Header> {
        let directory = self.directories.get(pe::IMAGE_DIRECTORY_ENTRY_COM_DESCRIPTOR).ok_or(Error::NativeImage)?;
        let bytes = self.directory(directory, "the CLI header")?;
        Ok(object::from_bytes(bytes).map_err(|()| damaged("the CLI header ends early"))?.0)
    }

    /// Reads from a relative virtual address to the end of its section.
    pub fn at(&self, rva: u32, subject: &'static str) -> Result<Cursor<'a>> {
        match self.sections.pe_data_at(self.bytes, rva) {
            Some(bytes) => Ok(Cursor::new(bytes, subject)),
            None => Err(damaged(format_args!("{subject} is at {rva:#x}, outside every section"))),
        }
    }

    pub fn directory(&self, directory: &pe::ImageDataDirectory, subject: &'static str) -> Result<&'a [u8]> {
        match directory.size.get(LE) {
            0 => Ok(&[]),
            size => self.at(directory.virtual_address.get(LE), subject)?.take(size as usize),
        }
    }
}
