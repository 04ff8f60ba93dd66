//! Turns an XML documentation file into Javadoc. Its text stays text: only our own markup reaches the comment.

use std::fmt::Write;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashMap;

/// The HTML for the elements that only format their content.
const MARKUP: [(&str, &str, &str); 12] = [
    ("c", "<code>", "</code>"),
    ("code", "<pre>", "</pre>"),
    ("para", "<p>", ""),
    ("list", "<ul>", "</ul>"),
    ("listheader", "<li>", "</li>"),
    ("item", "<li>", "</li>"),
    ("term", "<b>", "</b> "),
    ("b", "<b>", "</b>"),
    ("strong", "<b>", "</b>"),
    ("i", "<i>", "</i>"),
    ("em", "<i>", "</i>"),
    ("br", "<br>", ""),
];

/// By ID string.
#[derive(Default)]
pub(super) struct Comments(FxHashMap<String, Comment>);

#[derive(Default)]
pub(super) struct Comment(Vec<Section>);

/// A child of `<member>`.
struct Section {
    element: String,
    /// What its `name` or `cref` says.
    subject: String,
    html: String,
}

#[derive(Default)]
struct Parser {
    comments: Comments,
    /// What ends each open element. Streaming keeps deep nesting off the stack.
    closers: Vec<&'static str>,
    /// The open `<member>`, with its depth.
    member: Option<(usize, String, Comment)>,
    open_listings: usize,
}

impl Comments {
    pub fn parse(text: &str) -> Result<Comments, String> {
        let (mut reader, mut parser) = (Reader::from_str(text), Parser::default());
        loop {
            match reader.read_event().and_then(|event| parser.accept(event)) {
                Ok(true) => {}
                Ok(false) if parser.closers.is_empty() => return Ok(parser.comments),
                Ok(false) => return Err("the XML documentation ends inside an element".into()),
                Err(error) => {
                    let read = &text[..text.floor_char_boundary(reader.buffer_position() as usize)];
                    return Err(format!(
                        "the XML documentation is malformed at line {}: {error}",
                        read.lines().count()
                    ));
                }
            }
        }
    }

    pub fn get(&self, id: &str) -> Option<&Comment> {
        self.0.get(id)
    }
}

impl Comment {
    /// The subject and the HTML of each section of this kind that has text.
    pub fn sections<'c>(&'c self, element: &str) -> impl Iterator<Item = (&'c str, &'c str)> {
        let sections = self.0.iter().filter(move |section| section.element == element);
        sections.map(|section| (section.subject.as_str(), section.html.trim())).filter(|(_, html)| !html.is_empty())
    }
}

impl Parser {
    /// Returns whether more follows.
    fn accept(&mut self, event: Event) -> quick_xml::Result<bool> {
        match event {
            Event::Start(element) => self.open(&element, false)?,
            Event::Empty(element) => {
                self.open(&element, true)?;
                self.close();
            }
            Event::End(_) => self.close(),
            Event::Text(text) => self.text(&text.unescape()?),
            Event::CData(text) => self.text(&String::from_utf8_lossy(&text)),
            Event::Eof => return Ok(false),
            _ => {}
        }
        Ok(true)
    }

    fn open(&mut self, element: &BytesStart, is_empty: bool) -> quick_xml::Result<()> {
        let name = String::from_utf8_lossy(element.name().into_inner());
        let (subject, depth) = (subject(element)?, self.closers.len());
        let (mut opener, mut closer) = (String::new(), "");
        match &mut self.member {
            None if name == "member" => self.member = Some((depth, subject, Comment::default())),
            None => {}
            Some((level, _, comment)) if depth == *level + 1 => {
                comment.0.push(Section { element: name.into(), subject, html: String::new() })
            }
            _ if let Some(&(_, start, end)) = MARKUP.iter().find(|markup| markup.0 == name) => {
                (opener, closer) = (start.into(), end)
            }
            _ if is_empty && !subject.is_empty() => opener = format!("<code>{}</code>", escape(&subject)),
            _ => {}
        }
        self.open_listings += usize::from(closer == "</pre>");
        self.closers.push(closer);
        self.html().into_iter().for_each(|html| html.push_str(&opener));
        Ok(())
    }

    fn close(&mut self) {
        let closer = self.closers.last().copied().unwrap_or_default();
        self.html().into_iter().for_each(|html| html.push_str(closer));
        self.open_listings -= usize::from(closer == "</pre>");
        self.closers.pop();
        if let Some((_, id, comment)) = self.member.take_if(|(depth, ..)| *depth == self.closers.len()) {
            self.comments.0.insert(id, comment);
        }
    }

    fn text(&mut self, text: &str) {
        let keeps_indentation = self.open_listings > 0;
        let Some(html) = self.html() else { return };
        for (index, line) in text.replace("\r\n", "\n").split('\n').enumerate() {
            html.extend((index > 0).then_some('\n'));
            html.push_str(&escape(if index == 0 || keeps_indentation { line } else { line.trim_start() }));
        }
    }

    /// That of the open section.
    fn html(&mut self) -> Option<&mut String> {
        let (_, _, comment) = self.member.as_mut().filter(|(depth, ..)| self.closers.len() > depth + 1)?;
        comment.0.last_mut().map(|section| &mut section.html)
    }
}

fn subject(element: &BytesStart) -> quick_xml::Result<String> {
    for key in ["name", "cref", "langword", "href"] {
        if let Some(attribute) = element.try_get_attribute(key)? {
            let value = attribute.unescape_value()?;
            return Ok(if key == "cref" { simple_name(&value).into() } else { value.into() });
        }
    }
    Ok(String::new())
}

/// The last name in an ID string.
fn simple_name(id: &str) -> &str {
    let path = id.split(['(', '{']).next().unwrap_or(id).trim_end_matches(".#ctor");
    path.rsplit(['.', ':']).next().and_then(|name| name.split('`').next()).unwrap_or(id)
}

/// One line of text that is no HTML, tag, Unicode escape or end of a comment.
pub(super) fn escape(text: &str) -> String {
    let mut html = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '<' => html.push_str("&lt;"),
            '>' => html.push_str("&gt;"),
            '&' => html.push_str("&amp;"),
            _ if character.is_control() => html.push(' '),
            '*' | '@' | '\\' | '{' | '}' | '\u{80}'.. => _ = write!(html, "&#{};", u32::from(character)),
            _ => html.push(character),
        }
    }
    html
}

#[cfg(test)]
mod tests {
    use super::*;

    fn summary(content: &str) -> Result<String, String> {
        let comments =
            Comments::parse(&format!("<doc><member name='T:A'><summary>{content}</summary></member></doc>"))?;
        Ok(comments.get("T:A").unwrap().sections("summary").map(|(_, html)| html).collect())
    }

    #[test]
    fn text_stays_text() {
        let html = summary(r"*/ \u002a @deprecated {@link X} &lt;script&gt; <script>é</script><![CDATA[<b>&]]>");
        let expected = "&#42;/ &#92;u002a &#64;deprecated &#123;&#64;link X&#125; &lt;script&gt; &#233;&lt;b&gt;&amp;";
        assert_eq!(html.unwrap(), expected);
    }

    #[test]
    fn markup_becomes_html() {
        let html = summary("\r\n  <c>a</c> <see cref='M:N.List`1.Add(`0)'/>\r\n  <see langword='*/'/><para>b</para>");
        assert_eq!(html.unwrap(), "<code>a</code> <code>Add</code>\n<code>&#42;/</code><p>b");
    }

    #[test]
    fn deep_nesting_is_read_and_damage_is_refused() {
        assert_eq!(summary(&format!("{}a{}", "<x>".repeat(100_000), "</x>".repeat(100_000))).unwrap(), "a");
        assert!(summary("\n<c>").unwrap_err().contains("line 2"));
        assert!(summary("&unknown;").is_err());
        assert!(Comments::parse("<doc><members>").is_err());
    }
}
