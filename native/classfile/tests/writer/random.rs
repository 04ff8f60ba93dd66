//! Seeded random control flow: the JVM must accept each method and agree with an interpreter of its model.

use crate::java::*;
use cil2jvm_classfile::{JType::*, *};

const VALUE: u16 = 0;
const FUEL: u16 = 1;
const INITIAL_FUEL: i32 = 40;

/// Knuth's linear congruential generator, which keeps the cases the same on every machine.
struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % limit
    }
}

/// One step of a method that keeps updating its argument. Targets are step numbers; the step after the last returns.
enum Step {
    /// Mixes the step's number into the value, or returns it once the fuel is spent.
    Work,
    /// Stores a value of some type, over whatever else is there.
    Scratch(u16, JType),
    Pad(usize),
    /// Throws when the value is a multiple of four.
    Divide,
    Goto(usize),
    Branch(Jump, usize),
    Switch(Vec<(i32, usize)>, usize),
}

struct Catch {
    steps: std::ops::Range<usize>,
    target: usize,
    matches: bool,
}

struct Model {
    steps: Vec<Step>,
    catches: Vec<Catch>,
}

impl Model {
    fn generate(random: &mut Random, padding: usize) -> Self {
        let count = 1 + random.below(40);
        let mut pads = 0..3;
        let mut steps = Vec::new();
        for index in 0..count {
            let mut target =
                || if random.below(2) == 0 { count.min(index + 1 + random.below(3)) } else { random.below(count + 1) };
            let targets = [target(), target(), target()];
            steps.push(match random.below(12) {
                0..=2 => Step::Work,
                3 | 4 => {
                    let ty = [Int, Long, Float, Double, JType::string(), JType::object()][random.below(6)].clone();
                    Step::Scratch([2, 3, 4, 5, 6, 255, 256][random.below(7)], ty)
                }
                5 if pads.next().is_some() => Step::Pad(padding),
                5 | 6 => Step::Divide,
                7 | 8 => Step::Goto(targets[0]),
                9 | 10 => Step::Branch([Jump::Eq, Jump::Ne, Jump::Gt, Jump::Le][random.below(4)], targets[0]),
                _ => Step::Switch(vec![(1, targets[0]), ([0, 3, 99][random.below(3)], targets[1])], targets[2]),
            });
        }
        let catches = (0..random.below(5)).map(|_| {
            let start = random.below(count);
            let steps = start..start + random.below(count - start + 1);
            Catch { steps, target: random.below(count + 1), matches: random.below(4) != 0 }
        });
        Self { steps, catches: catches.collect() }
    }

    /// The result, or nothing if the method throws or does not end.
    fn interpret(&self, mut value: i32) -> Option<i32> {
        let (mut index, mut fuel) = (0, INITIAL_FUEL);
        for _ in 0..10_000 {
            let low = value & 3;
            index = match self.steps.get(index) {
                None => return Some(value),
                Some(Step::Work) if fuel == 0 => return Some(value),
                Some(Step::Work) => {
                    (value, fuel) = (value.wrapping_mul(31).wrapping_add(index as i32), fuel - 1);
                    index + 1
                }
                Some(Step::Divide) if low == 0 => {
                    value = value.wrapping_add(1);
                    self.catches.iter().find(|catch| catch.matches && catch.steps.contains(&index))?.target
                }
                Some(&Step::Goto(target)) => target,
                Some(&Step::Branch(jump, target)) if (low == 0) == matches!(jump, Jump::Eq | Jump::Le) => target,
                Some(Step::Switch(cases, other)) => {
                    cases.iter().find(|case| case.0 == low).map_or(*other, |case| case.1)
                }
                Some(_) => index + 1,
            };
        }
        None
    }

    fn build(&self, code: &mut Code) {
        let starts: Vec<_> = (0..=self.steps.len()).map(|_| code.new_label()).collect();
        code.int(INITIAL_FUEL);
        code.store(FUEL, &Int);
        for (index, step) in self.steps.iter().enumerate() {
            code.bind(starts[index]);
            code.line(index as u32);
            step.build(code, index, &starts);
        }
        code.bind(starts[self.steps.len()]);
        code.load(VALUE, &Int);
        code.ret(Some(&Int));
        for catch in &self.catches {
            let handler = code.new_label();
            code.bind(handler);
            code.op(Op::Pop);
            code.increment(VALUE, 1);
            code.jump(starts[catch.target]);
            let class = if catch.matches { "java/lang/ArithmeticException" } else { "java/lang/Error" };
            code.handler(starts[catch.steps.start], starts[catch.steps.end], handler, Some(class.into()));
        }
        assert!(code.check().unwrap() <= code.estimated_size());
    }
}

impl Step {
    fn build(&self, code: &mut Code, index: usize, starts: &[Label]) {
        if matches!(self, Self::Divide | Self::Branch(..) | Self::Switch(..)) {
            code.load(VALUE, &Int);
            code.int(3);
            code.op(Op::Iand);
        }
        match self {
            Self::Work => {
                code.load(FUEL, &Int);
                code.branch(Jump::Eq, starts[starts.len() - 1]);
                code.increment(FUEL, -1);
                code.load(VALUE, &Int);
                code.int(31);
                code.op(Op::Imul);
                code.store(VALUE, &Int);
                code.increment(VALUE, index as i16);
            }
            Self::Scratch(slot, ty) => {
                code.int(1);
                code.new_array(ty);
                code.int(0);
                code.array_load(ty);
                code.store(*slot, ty);
            }
            Self::Pad(bytes) => (0..*bytes).for_each(|_| code.op(Op::Nop)),
            Self::Divide => [Op::Dup, Op::Idiv, Op::Pop].into_iter().for_each(|op| code.op(op)),
            Self::Goto(target) => code.jump(starts[*target]),
            Self::Branch(jump, target) => code.branch(*jump, starts[*target]),
            Self::Switch(cases, other) => {
                code.switch(cases.iter().map(|&(key, target)| (key, starts[target])).collect(), starts[*other]);
            }
        }
    }
}

fn compare(seed: u64, count: usize, padding: usize) {
    let mut random = Random(seed);
    let (mut methods, mut calls, mut expected) = (Vec::new(), Vec::new(), Vec::new());
    for number in 0..count {
        let model = Model::generate(&mut random, padding);
        let name = format!("case{number}");
        methods.push(static_method(&name, "(I)I", |code| model.build(code)));
        for (argument, result) in (0..2).filter_map(|argument| Some((argument, model.interpret(argument)?))) {
            calls.push((argument, method("Main", &name, "(I)I")));
            expected.push(result.to_string());
        }
    }
    assert!(expected.len() > count / 2);
    let main = program(methods, |code| {
        for (argument, method) in calls {
            code.int(argument);
            code.invoke(Invoke::Static, method);
            print(code, &Int);
        }
    });
    assert_eq!(run(&[main]), expected, "seed {seed}");
}

#[test]
fn small_methods_agree_with_their_model() {
    (1..=5).for_each(|seed| compare(seed, 2000, 61));
}

#[test]
fn methods_with_far_branches_agree_with_their_model() {
    compare(6, 300, 16_370);
}
