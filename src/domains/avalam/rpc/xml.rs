//! A small tree of XML elements, read within fixed bounds.

use quick_xml::Reader;
use quick_xml::events::Event;

/// A request is 16 deep.
const MOST_DEPTH: usize = 32;

#[derive(Default)]
pub struct Element {
    /// Without a namespace prefix.
    pub name: String,
    pub text: String,
    pub children: Vec<Element>,
}

impl Element {
    /// The document, as a nameless element around its root. Entities are never expanded.
    pub fn parse(xml: &str) -> Result<Self, String> {
        let (mut reader, mut open, mut current) =
            (Reader::from_str(xml), Vec::new(), Self::default());
        reader.config_mut().expand_empty_elements = true;
        loop {
            match reader.read_event().map_err(|error| format!("the XML is malformed: {error}"))? {
                Event::Start(_) if open.len() == MOST_DEPTH => {
                    return Err("the XML is nested too deeply".into());
                }
                Event::Start(tag) => {
                    let name = tag.local_name().as_ref().to_owned();
                    open.push(std::mem::replace(&mut current, Self { name, ..Self::default() }));
                }
                Event::End(_) => {
                    let child = std::mem::replace(
                        &mut current,
                        open.pop().ok_or("the XML closes a tag that is not open")?,
                    );
                    current.children.push(child);
                }
                Event::Text(text) => current.text += &text,
                Event::CData(text) => current.text += &text,
                Event::GeneralRef(entity) => {
                    current.text += quick_xml::escape::resolve_xml_entity(&entity).unwrap_or("?")
                }
                Event::Eof if open.is_empty() => return Ok(current),
                Event::Eof => return Err("the XML is cut off".into()),
                _ => {}
            }
        }
    }

    /// The element at the end of a path of names.
    pub fn at(&self, path: &[&str]) -> Result<&Self, String> {
        path.iter().try_fold(self, |element, name| {
            element
                .children
                .iter()
                .find(|child| child.name == *name)
                .ok_or_else(|| format!("<{name}> is missing"))
        })
    }
}
