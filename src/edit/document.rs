//! One value put into a TOML document, where a person would have written it.

use serde_json::Value as Json;
use toml_edit::{Decor, DocumentMut, InlineTable, Item, RawString, Table, TableLike, Value};
use tronie_report::plain_name;

use crate::file::Step;

/// Sets a key, or with null removes it. None if the document has no place for it.
pub(super) fn put(document: &mut DocumentMut, steps: &[Step], value: &Json) -> Option<()> {
    if !value.is_null() {
        return set(document.as_item_mut(), steps, to_toml(value)?, 0);
    }
    let orphans = remove(document.as_item_mut(), steps);
    let trailing = format!("{orphans}{}", text_of(Some(document.trailing())));
    document.set_trailing(trailing);
    Some(())
}

fn to_toml(value: &Json) -> Option<Value> {
    Some(match value {
        Json::Null => return None,
        Json::Bool(value) => (*value).into(),
        Json::Number(number) => number.as_i64().map(Value::from).or(number.as_f64().map(Value::from))?,
        Json::String(text) => text.into(),
        Json::Array(items) => Value::Array(items.iter().map(to_toml).collect::<Option<_>>()?),
        Json::Object(keys) => {
            Value::InlineTable(keys.iter().map(|(key, value)| Some((key, to_toml(value)?))).collect::<Option<_>>()?)
        }
    })
}

fn text_of(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

/// The comments in a decoration, a line each.
fn comments(decor: &Decor) -> String {
    let lines = [decor.prefix(), decor.suffix()].into_iter().flat_map(|side| text_of(side).lines());
    lines.map(str::trim).filter(|line| !line.is_empty()).map(|line| format!("{line}\n")).collect()
}

/// A key as the table has it.
fn spelt(table: &dyn TableLike, step: &Step) -> Option<String> {
    let (name, is_loose) = (step.name()?, matches!(step, Step::Loose(_)));
    let loose = || table.iter().map(|(key, _)| key).find(|key| is_loose && plain_name(key) == plain_name(name));
    table.contains_key(name).then_some(name).or_else(loose).map(str::to_owned)
}

/// What a step leads to, in a table or a list.
fn inner<'a>(holder: &'a mut Item, step: &Step) -> Option<&'a mut Item> {
    if let Step::Index(index) = step {
        return holder.get_mut(*index);
    }
    let table = holder.as_table_like_mut()?;
    let key = spelt(table, step)?;
    table.get_mut(&key)
}

/// Spaces the entries of a one-line table afresh, since the last has a space before the brace.
fn respace(holder: &mut Item) {
    let values = holder.as_inline_table_mut().into_iter().flat_map(InlineTable::iter_mut);
    for decor in values.map(|(_, value)| value.decor_mut()) {
        if text_of(decor.prefix()) == " " && text_of(decor.suffix()) == " " {
            decor.clear();
        }
    }
}

fn set(holder: &mut Item, steps: &[Step], mut value: Value, depth: usize) -> Option<()> {
    let (step, rest) = steps.split_first()?;
    if inner(holder, step).is_none() {
        let mut table = Table::new();
        // A table at the top gets a heading, and those within it are dotted keys under that.
        table.set_implicit(true);
        table.set_dotted(depth > 0);
        let is_value = rest.is_empty() || holder.is_inline_table();
        let empty = if is_value { InlineTable::new().into() } else { Item::Table(table) };
        respace(holder);
        holder.as_table_like_mut()?.insert(step.name()?, empty);
    }
    let item = inner(holder, step)?;
    if !rest.is_empty() {
        return set(item, rest, value, depth + 1);
    }
    *value.decor_mut() = item.as_value().map(Value::decor).cloned().unwrap_or_default();
    *item = value.into();
    Some(())
}

/// Removes a key and the tables that it leaves empty. Their comments go to the next key, or else are given back.
fn remove(holder: &mut Item, steps: &[Step]) -> String {
    let Some((step, rest)) = steps.split_first() else { return String::new() };
    let Some(item) = inner(holder, step) else { return String::new() };
    let orphans = remove(item, rest);
    let is_bare = item.as_table().is_none_or(|table| comments(table.decor()).is_empty());
    let goes = rest.is_empty() || is_bare && item.as_table_like().is_some_and(TableLike::is_empty);
    let table = holder.as_table_like_mut().filter(|_| goes);
    let Some((key, table)) = table.and_then(|table| Some((spelt(table, step)?, table))) else { return orphans };

    let above = table.key(&key).map(|key| comments(key.leaf_decor())).unwrap_or_default();
    let following = table.iter().skip_while(|(name, _)| *name != key).skip(1);
    let next = following.filter(|(_, item)| item.is_value()).map(|(name, _)| name.to_owned()).next();
    let removed = table.remove(&key).unwrap_or_default();
    let beside = removed.as_value().map(Value::decor).or(removed.as_table().map(Table::decor)).map(comments);
    let orphans = format!("{above}{}{orphans}", beside.unwrap_or_default());
    respace(holder);
    match holder.as_table_mut().zip(next).and_then(|(table, next)| table.key_mut(&next)) {
        Some(mut next) if !orphans.is_empty() => {
            let prefix = format!("{orphans}{}", text_of(next.leaf_decor().prefix()));
            next.leaf_decor_mut().set_prefix(prefix);
            String::new()
        }
        _ => orphans,
    }
}
