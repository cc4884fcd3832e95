//! `tronie mcp`: the verbs as tools of the Model Context Protocol.

mod pictures;
mod tools;

use std::path::PathBuf;
use std::sync::Arc;

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, JsonObject, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig, Tool, ToolAnnotations,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tronie_report::{Problem, Refusal, Result, nearest};

use crate::{Character, Shelf, code};

const INSTRUCTIONS: &str = "\
Tronie builds characters from TOML files, draws them and measures them. A character is a .toml file, a VRM, GLB or PSD \
file, a folder of layers, or a stock name; `inspect` with no character lists those. Paths are from the working \
folder. To improve one: `sheet` and `check` it, `explain` the keys of a table such as `face`, `edit` them, and then \
`sheet` it `against` what it was. Characters stay loaded, and are built again when their files change.";

/// What every tool works with.
struct Desk {
    shelf: Shelf,
    allowed_folders: Vec<PathBuf>,
}

impl Desk {
    fn open(&self, character: &std::path::Path) -> Result<Character> {
        self.shelf.open(character, &self.allowed_folders)
    }
}

/// What `--json` prints, and any picture as a PNG in base 64.
struct Answer {
    report: Value,
    picture: Option<String>,
}

impl Answer {
    fn judged(ok: bool, report: impl Serialize) -> Self {
        // By way of text, an f32 keeps its short form.
        let text = serde_json::to_string(&report).expect("reports are plain data");
        let mut report: Value = serde_json::from_str(&text).expect("it was just written");
        report["ok"] = ok.into();
        Self { report, picture: None }
    }

    fn of(report: impl Serialize) -> Self {
        Self::judged(true, report)
    }
}

/// A tool's arguments. Their doc comment describes the tool.
trait Call: DeserializeOwned + JsonSchema {
    const NAME: &str;
    /// It never writes a file.
    const ONLY_READS: bool;

    fn run(self, desk: &Desk) -> Result<Answer>;
}

struct Entry {
    tool: Tool,
    run: fn(JsonObject, &Desk) -> Result<Answer>,
}

impl Entry {
    fn of<T: Call>() -> Self {
        let settings = schemars::generate::SchemaSettings::default().with(|set| set.inline_subschemas = true);
        let mut schema = settings.into_generator().into_root_schema_for::<T>();
        let about = schema.remove("description").unwrap_or_default().as_str().unwrap_or_default().replace('\n', " ");
        schema.remove("title");
        let annotations = ToolAnnotations::new().read_only(T::ONLY_READS).open_world(false);
        let run = |arguments: JsonObject, desk: &Desk| {
            let fix = "follow the tool's input schema";
            let wrong = |cause| Problem::new(code::USAGE, T::NAME, cause, "arguments of the right types", fix);
            serde_json::from_value::<T>(arguments.into()).map_err(wrong)?.run(desk)
        };
        Self { tool: Tool::new(T::NAME, about, std::mem::take(schema.ensure_object())).annotate(annotations), run }
    }

    fn call(&self, arguments: JsonObject, desk: &Desk) -> Result<Answer> {
        let known = self.tool.input_schema.get("properties").and_then(Value::as_object);
        let known: Vec<_> = known.into_iter().flat_map(JsonObject::keys).map(String::as_str).collect();
        let unknown = |typed: &String| {
            let fix =
                nearest(typed, known.clone()).map_or("leave it out".into(), |near| format!("did you mean `{near}`?"));
            let (found, required) = (format!("the unknown argument `{typed:.80}`"), known.join(", "));
            Problem::new(code::USAGE, &self.tool.name, found, format!("any of {required}"), fix)
        };
        Refusal::unless_empty(arguments.keys().filter(|key| !known.contains(&key.as_str())).map(unknown).collect())?;
        (self.run)(arguments, desk)
    }
}

#[derive(Clone)]
struct Server {
    desk: Arc<Desk>,
    entries: Arc<[Entry]>,
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("tronie", env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> std::result::Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.entries.iter().map(|entry| entry.tool.clone()).collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> std::result::Result<CallToolResponse, ErrorData> {
        let Self { desk, entries } = self.clone();
        let place = entries.iter().position(|entry| entry.tool.name == request.name);
        let place = place.ok_or_else(|| ErrorData::invalid_params(format!("no tool `{:.80}`", request.name), None))?;
        let work = move || entries[place].call(request.arguments.unwrap_or_default(), &desk);
        let done = tokio::task::spawn_blocking(work).await;
        let result = match done.map_err(|cause| ErrorData::internal_error(cause.to_string(), None))? {
            Ok(Answer { report, picture }) => {
                let mut result = CallToolResult::structured(report);
                result.content.extend(picture.map(|png| ContentBlock::image(png, "image/png")));
                result
            }
            Err(refusal) => CallToolResult::structured_error(json!({ "ok": false, "problems": refusal.problems })),
        };
        Ok(result.into())
    }
}

/// Serves the tools on standard input and output, until the client closes them. A model may read from
/// `allowed_folders` as well as its own.
///
/// The calling thread only waits, so it must not be one of rayon's.
///
/// # Errors
/// If the client does not speak the protocol.
pub fn serve_mcp(allowed_folders: &[PathBuf]) -> Result<()> {
    let desk = Arc::new(Desk { shelf: Shelf::default(), allowed_folders: allowed_folders.to_owned() });
    let server = Server { desk, entries: tools::all().into() };
    let failed = |cause: &dyn std::fmt::Display| {
        let (required, fix) = ("a client of the Model Context Protocol", "name `tronie mcp` in an agent's settings");
        Refusal::from(Problem::new(code::USAGE, "mcp", cause, required, fix))
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(|cause| failed(&cause))?;
    let served = runtime.block_on(async {
        match server.serve(rmcp::transport::stdio()).await {
            Ok(running) => running.waiting().await.map(drop).map_err(|cause| failed(&cause)),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(cause) => Err(failed(&cause)),
        }
    });
    // A read of standard input cannot be cancelled, so it is not waited for.
    runtime.shutdown_background();
    served
}
