//! The questions that lead to one action.
//!
//! A game writes them as straight-line code, which is run again from the top after each answer and stops at the
//! first question that has none yet. So nothing is sent before the last answer, and "never mind" forgets them all.

use super::{paint, words::say};
use crate::{terminal::clean, wire::words::align};

pub struct Choice {
    /// Cells, which line up with those of the other choices.
    cells: Vec<String>,
    alias: Option<String>,
    note: Option<String>,
}

impl Choice {
    pub fn new(label: String) -> Self {
        Self::row(vec![label])
    }

    pub fn row(cells: Vec<String>) -> Self {
        Self { cells, alias: None, note: None }
    }

    /// A line under it, such as what it would lead to.
    pub fn with_note(self, note: Option<String>) -> Self {
        Self { note, ..self }
    }

    /// These words, in any order, choose it too.
    pub fn or_typed(self, alias: String) -> Self {
        Self { alias: Some(alias), ..self }
    }
}

#[derive(Default)]
pub struct Question {
    pub title: String,
    pub choices: Vec<Choice>,
    /// The choices are short, and stand side by side.
    pub compact: bool,
    /// The numbers to type, where the choices are numbers themselves. Otherwise they count from 1.
    pub numbers: Option<Vec<u32>>,
    /// An empty line takes the first choice.
    pub enter_confirms: bool,
}

impl Question {
    pub fn new(title: String, choices: impl IntoIterator<Item = Choice>) -> Self {
        Self { title, choices: choices.into_iter().collect(), ..Self::default() }
    }

    fn number(&self, at: usize) -> u32 {
        self.numbers.as_ref().and_then(|numbers| numbers.get(at).copied()).unwrap_or(at as u32 + 1)
    }

    fn find(&self, typed: &str) -> Option<usize> {
        fn sorted(text: &str) -> Vec<&str> {
            let mut words: Vec<&str> = text.split(' ').collect();
            words.sort_unstable();
            words
        }
        let by_number = (0..self.choices.len()).find(|&at| typed.parse() == Ok(self.number(at)));
        let is_alias = |choice: &Choice| choice.alias.as_ref().is_some_and(|alias| sorted(alias) == sorted(typed));
        let by_enter = (typed.is_empty() && self.enter_confirms).then_some(0);
        by_number.or(by_enter).or_else(|| self.choices.iter().position(is_alias))
    }

    pub fn draw(&self, can_go_back: bool) -> Vec<String> {
        let digits = self.number(self.choices.len().saturating_sub(1)).to_string().len();
        let entry = |key: String, label: &str| format!("  {} {label}", paint::bold(&format!("{key:>digits$})")));
        let rows: Vec<Vec<String>> = self.choices.iter().map(|choice| choice.cells.clone()).collect();
        let labels = align(&rows);
        let mut entries = Vec::new();
        for (at, (label, choice)) in labels.iter().zip(&self.choices).enumerate() {
            entries.push(entry(self.number(at).to_string(), label));
            entries.extend(choice.note.iter().map(|note| format!("{:digits$}      {note}", "")));
        }
        let mut lines = vec![paint::bold(&self.title)];
        lines.extend(if self.compact { paint::flow(&entries) } else { entries });
        lines.extend(can_go_back.then(|| entry("n".to_owned(), &say!("never-mind"))));
        lines
    }
}

/// The answers so far, as a game's code reads them.
pub struct Dialog<'a>(std::slice::Iter<'a, usize>);

/// What was chosen, or the question to ask next.
pub type Asked<T> = Result<T, Box<Question>>;

impl Dialog<'_> {
    /// The position of the choice.
    pub fn ask(&mut self, question: Question) -> Asked<usize> {
        self.0.next().copied().filter(|&at| at < question.choices.len()).ok_or_else(|| Box::new(question))
    }

    /// One of `items`.
    pub fn pick<T: Clone>(&mut self, title: String, items: &[T], choice: impl Fn(&T) -> Choice) -> Asked<T> {
        Ok(items[self.ask(Question::new(title, items.iter().map(choice)))?].clone())
    }
}

#[derive(Clone, Default)]
pub struct Answers(Vec<usize>);

impl Answers {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn take_back_last(&mut self) {
        self.0.pop();
    }

    pub fn run<T>(&self, script: impl Fn(&mut Dialog) -> Asked<T>) -> Asked<T> {
        script(&mut Dialog(self.0.iter()))
    }

    /// Takes a line, which may answer several questions. A line with any fault changes nothing.
    pub fn take<T>(&mut self, line: &str, script: impl Fn(&mut Dialog) -> Asked<T>) -> Result<(), String> {
        if let Some(at) = self.run(&script).err().and_then(|question| question.find(line)) {
            self.0.push(at);
            return Ok(());
        }
        let mut answers = self.clone();
        for word in line.split(' ') {
            let Err(question) = answers.run(&script) else {
                return Err(say!("too-many-answers", line = excerpt(line)));
            };
            let (first, last) = (question.number(0), question.number(question.choices.len().saturating_sub(1)));
            let fault = || say!("not-a-choice", word = excerpt(word), first = first, last = last);
            answers.0.push(question.find(word).ok_or_else(fault)?);
        }
        *self = answers;
        Ok(())
    }
}

/// The start of what the player typed, safe to show.
pub fn excerpt(typed: &str) -> String {
    clean(&typed.chars().take(40).collect::<String>())
}
