//! A type's Java members in order, indexed so that planning a type with thousands of them takes linear time.

use std::ops::Deref;

use cil2jvm_types::Method;
use rustc_hash::FxHashMap;

use super::member::Member;

#[derive(Default)]
pub(super) struct Members {
    all: Vec<Member>,
    by_name: FxHashMap<String, Vec<usize>>,
    by_method: FxHashMap<Option<Method>, Vec<usize>>,
}

impl Members {
    pub fn push(&mut self, member: Member) {
        self.by_name.entry(member.name.clone()).or_default().push(self.all.len());
        self.by_method.entry(member.method()).or_default().push(self.all.len());
        self.all.push(member);
    }

    /// Those that have the other's Java name.
    pub fn named_like<'m>(&'m self, other: &Member) -> impl Iterator<Item = &'m Member> + use<'m> {
        self.at(self.by_name.get(&other.name))
    }

    pub fn of_method(&self, method: Option<Method>) -> impl Iterator<Item = &Member> {
        self.at(self.by_method.get(&method))
    }

    pub fn has_signature_of(&self, other: &Member) -> bool {
        self.named_like(other).any(|it| it.has_signature_of(other))
    }

    pub fn has_descriptor_of(&self, other: &Member) -> bool {
        self.named_like(other).any(|it| it.has_descriptor_of(other))
    }

    pub fn into_vec(self) -> Vec<Member> {
        self.all
    }

    fn at<'m>(&'m self, indices: Option<&'m Vec<usize>>) -> impl Iterator<Item = &'m Member> {
        indices.into_iter().flatten().map(|&index| &self.all[index])
    }
}

impl Deref for Members {
    type Target = [Member];

    fn deref(&self) -> &[Member] {
        &self.all
    }
}

impl Extend<Member> for Members {
    fn extend<I: IntoIterator<Item = Member>>(&mut self, members: I) {
        members.into_iter().for_each(|member| self.push(member));
    }
}
