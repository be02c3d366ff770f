//! Runs one function of a Rhai script within limits. It knows nothing of the cluster: every call goes to the host.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use rhai::{
    AST, ASTNode, Dynamic, Engine, EvalAltResult, Expr, FnPtr, NativeCallContext, ParseErrorType, Position,
    Scope, Stmt,
    debugger::{DebuggerCommand, DebuggerEvent},
    packages::{
        ArithmeticPackage, BasicArrayPackage, BasicIteratorPackage, BasicMapPackage, BasicMathPackage,
        BasicStringPackage, LogicPackage, MoreStringPackage, Package,
    },
};

use super::budget::{self, MAX_NESTING, Outcome, too_deep};
use crate::api::Json;

/// Answers a script's calls. Both the call and the answer are JSON.
pub type Host = Rc<dyn Fn(&str) -> String>;

/// The script API, by the number of arguments.
const FUNCTIONS: [&[&str]; 3] = [
    &["now"],
    &["list", "create", "update", "update_status", "delete", "requeue_after", "is_ready", "log"],
    &["get", "list", "contains_finalizer", "find_condition", "patch", "patch_status"],
];
/// These change the object that they are called on, and say whether it differs now.
const METHODS: [&str; 5] =
    ["set_controller_reference", "set_owner_reference", "add_finalizer", "remove_finalizer", "set_condition"];
/// The functions that the first release did not have.
const LATER_API: [&str; 6] =
    ["create_or_update", "event", "find_condition", "patch", "patch_status", "set_condition"];

thread_local! {
    static ENGINE: Engine = engine();
    static HOST: RefCell<Option<Host>> = const { RefCell::new(None) };
    /// The line that the script has got to.
    static LINE: Cell<Option<usize>> = const { Cell::new(None) };
    static COMPILED: RefCell<Option<(String, Rc<AST>)>> = const { RefCell::new(None) };
}

/// Takes `{source, function, argument}`, and gives `{value}` or `{problem, line, error, usesLaterApi}`. All of it is JSON.
pub fn interpret(request: &str, host: Host) -> String {
    let request = Json::parse(request).unwrap_or_default();
    HOST.set(Some(host));
    LINE.set(None);
    budget::refill();
    let source = request.get("source").str();
    let result =
        ENGINE.with(|engine| run(engine, source, request.get("function").str(), request.get("argument")));
    HOST.set(None);
    let failure = |error: Box<EvalAltResult>| explain(*error, source).with("usesLaterApi", uses_later_api());
    result.unwrap_or_else(failure).to_string()
}

fn run(engine: &Engine, source: &str, function: &str, argument: &Json) -> Outcome<Json> {
    let compiled = COMPILED
        .with_borrow(|last| last.as_ref().filter(|(text, _)| text == source).map(|(_, ast)| ast.clone()));
    let ast = compiled.map_or_else(|| engine.compile(source).map(Rc::new), Ok)?;
    COMPILED.set(Some((source.to_owned(), ast.clone())));
    if !ast.iter_functions().any(|defined| defined.name == function && defined.params.len() == 1) {
        return Ok(obj! {"problem": "missing"});
    }
    if argument.is_null() {
        return Ok(obj! {});
    }
    Ok(
        obj! {"value": to_json(&engine.call_fn::<Dynamic>(&mut Scope::new(), &ast, function, (from_json(argument),))?, 0)?},
    )
}

/// Whether the script that was last compiled calls one of [`LATER_API`], and not a function of its own of that name.
fn uses_later_api() -> bool {
    let Some((_, ast)) = COMPILED.with_borrow(Clone::clone) else { return false };
    let is_later = |name: &str| LATER_API.contains(&name) && ast.iter_functions().all(|own| own.name != name);
    let has_walked_to_the_end = ast.walk(&mut |path| match path.last() {
        Some(
            ASTNode::Stmt(Stmt::FnCall(call, _))
            | ASTNode::Expr(Expr::FnCall(call, _) | Expr::MethodCall(call, _)),
        ) => !is_later(&call.name),
        _ => true,
    });
    !has_walked_to_the_end
}

/// The word at that place, if Rhai has refused it as a key or a name because it keeps the word for itself.
fn reserved_word(error: &ParseErrorType, at: Position, source: &str) -> Option<String> {
    let rest: String =
        source.lines().nth(at.line()?.checked_sub(1)?)?.chars().skip(at.position()? - 1).collect();
    let after = rest.trim_start_matches(|letter: char| letter.is_ascii_alphabetic() || letter == '_');
    let word = &rest[..rest.len() - after.len()];
    let is_about_a_name = matches!(error, ParseErrorType::Reserved(_) | ParseErrorType::PropertyExpected)
        // A keyword such as `in` is taken for the end of the map.
        || matches!(error, ParseErrorType::MissingToken(..)) && after.trim_start().starts_with(':') && !rhai::is_valid_function_name(word);
    (is_about_a_name && !word.is_empty() && !["eval", "this", "import"].contains(&word))
        .then(|| word.to_owned())
}

fn explain(error: EvalAltResult, source: &str) -> Json {
    if let EvalAltResult::ErrorParsing(cause, at) = &error
        && let Some(word) = reserved_word(cause, *at, source)
    {
        return obj! {"problem": "reserved", "line": at.line(), "error": word};
    }
    let mut error = error;
    let mut line = error.position().line();
    while let EvalAltResult::ErrorInFunctionCall(.., inner, _) = error {
        line = inner.position().line().or(line);
        error = *inner;
    }
    // Rhai reports a limit at the outermost call, wherever it was reached.
    if error.is_system_exception() {
        line = LINE.get().or(line);
    }
    let problem = match error {
        EvalAltResult::ErrorParsing(..) => "syntax",
        EvalAltResult::ErrorTooManyOperations(_) => "operations",
        EvalAltResult::ErrorTerminated(..) => "time",
        EvalAltResult::ErrorStackOverflow(_) => "depth",
        EvalAltResult::ErrorDataTooLarge(..) | EvalAltResult::ErrorTooManyVariables(_) => "size",
        _ => "runtime",
    };
    let thrown = match &error {
        EvalAltResult::ErrorRuntime(value, _) => to_json(value, 0).unwrap_or_default(),
        _ => Json::Null,
    };
    let text = match (thrown.find("reason"), thrown.find("message")) {
        (Some(reason), Some(message)) => format!("{}: {}", reason.plain(), message.plain()),
        _ => error.clear_position().to_string(),
    };
    obj! {"problem": problem, "line": line, "error": text.trim_start_matches("Runtime error: ").chars().take(600).collect::<String>()}
}

/// Without the packages for time, modules, `eval` and `sleep`, so a script can reach nothing but its host.
fn engine() -> Engine {
    let mut engine = Engine::new_raw();
    ArithmeticPackage::new().register_into_engine(&mut engine);
    LogicPackage::new().register_into_engine(&mut engine);
    BasicMathPackage::new().register_into_engine(&mut engine);
    BasicIteratorPackage::new().register_into_engine(&mut engine);
    BasicStringPackage::new().register_into_engine(&mut engine);
    MoreStringPackage::new().register_into_engine(&mut engine);
    BasicArrayPackage::new().register_into_engine(&mut engine);
    BasicMapPackage::new().register_into_engine(&mut engine);
    engine.disable_symbol("eval").disable_symbol("this");
    budget::enforce(&mut engine);
    #[allow(deprecated, reason = "some versions of Rhai mark their volatile API so")]
    engine.register_debugger(
        |_, debugger| debugger,
        |_, event, _, _, position| {
            // The other events come as a function ends, at its closing brace.
            if matches!(event, DebuggerEvent::Start | DebuggerEvent::Step) {
                LINE.set(position.line().or(LINE.get()));
            }
            Ok(DebuggerCommand::StepInto)
        },
    );
    // An empty call asks whether to go on. Only the page, which has a clock, ever says no.
    engine.on_progress(|count| (count % 32 == 0 && tell(&obj! {}).has("error")).then_some(Dynamic::UNIT));
    for &name in FUNCTIONS[0] {
        engine.register_fn(name, move |at: NativeCallContext| ask(&at, name, &[]));
    }
    for &name in FUNCTIONS[1] {
        engine.register_fn(name, move |at: NativeCallContext, first: Dynamic| ask(&at, name, &[&first]));
    }
    for &name in FUNCTIONS[2] {
        engine.register_fn(name, move |at: NativeCallContext, first: Dynamic, second: Dynamic| {
            ask(&at, name, &[&first, &second])
        });
    }
    for name in METHODS {
        engine.register_fn(
            name,
            move |at: NativeCallContext, object: &mut rhai::Map, other: Dynamic| -> Outcome<bool> {
                let before = Dynamic::from(object.clone());
                let after = ask(&at, name, &[&before, &other])?;
                let has_changed = to_json(&before, 0)? != to_json(&after, 0)?;
                *object = after.try_cast().unwrap_or_default();
                Ok(has_changed)
            },
        );
    }
    engine.register_fn("create_or_update", create_or_update);
    engine.register_fn(
        "event",
        |at: NativeCallContext, about: Dynamic, of_type: Dynamic, reason: Dynamic, message: Dynamic| {
            ask(&at, "event", &[&about, &of_type, &reason, &message])
        },
    );
    engine.on_print(|text| drop(tell(&obj! {"call": "log", "arguments": list![text]})));
    engine
}

/// It is here and not in the host, since it has to call back into the script.
fn create_or_update(at: NativeCallContext, new: Dynamic, mutate: FnPtr) -> Outcome<Dynamic> {
    let existing = ask(&at, "get_existing", &[&new])?;
    let (verb, before) = if existing.is_unit() { ("create", new) } else { ("update", existing) };
    let after: Dynamic = mutate.call_within_context(&at, (before.clone(),))?;
    let [old, mutated] = [to_json(&before, 0)?, to_json(&after, 0)?];
    if !mutated.is_map() {
        return Err(
            "the function given to create_or_update must end with the object, as in |o| { …; o }".into()
        );
    }
    if ["metadata.name", "metadata.namespace"].iter().any(|path| old.at(path) != mutated.at(path)) {
        return Err("the function given to create_or_update cannot change the name or the namespace".into());
    }
    if verb == "update" && old == mutated { Ok(after) } else { ask(&at, verb, &[&after]) }
}

fn tell(call: &Json) -> Json {
    HOST.with_borrow(Clone::clone)
        .and_then(|host| Json::parse(&host(&call.to_string())).ok())
        .unwrap_or_default()
}

fn ask(at: &NativeCallContext, name: &str, arguments: &[&Dynamic]) -> Outcome<Dynamic> {
    let arguments: Json = arguments.iter().map(|argument| to_json(argument, 0)).collect::<Outcome<_>>()?;
    let answer = tell(&obj! {"call": name, "arguments": arguments, "line": at.call_position().line()});
    match answer.find("error") {
        Some(error) => Err(EvalAltResult::ErrorRuntime(from_json(error), Position::NONE).into()),
        None => Ok(from_json(answer.get("value"))),
    }
}

fn from_json(value: &Json) -> Dynamic {
    match value {
        Json::Null => Dynamic::UNIT,
        Json::Bool(value) => (*value).into(),
        Json::Int(value) => (*value).into(),
        Json::Float(value) => (*value).into(),
        Json::Str(value) => value.to_string().into(),
        Json::List(items) => Dynamic::from_array(items.iter().map(from_json).collect()),
        Json::Map(entries) => {
            Dynamic::from_map(entries.iter().map(|(key, value)| ((**key).into(), from_json(value))).collect())
        }
    }
}

fn to_json(value: &Dynamic, depth: usize) -> Outcome<Json> {
    if depth > MAX_NESTING {
        return Err(too_deep());
    }
    if let Ok(items) = value.as_array_ref() {
        return items.iter().map(|item| to_json(item, depth + 1)).collect();
    }
    if let Ok(entries) = value.as_map_ref() {
        let entries =
            entries.iter().map(|(key, value)| Ok((key.as_str().into(), to_json(value, depth + 1)?)));
        return Ok(Json::from_entries(entries.collect::<Outcome<_>>()?));
    }
    let scalar = (value.as_bool().map(Json::Bool))
        .or_else(|_| value.as_int().map(Json::Int))
        .or_else(|_| value.as_float().map(Json::Float));
    Ok(scalar.unwrap_or_else(|_| if value.is_unit() { Json::Null } else { value.to_string().into() }))
}
