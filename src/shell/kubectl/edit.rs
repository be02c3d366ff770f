//! `kubectl edit`. The caller shows the text in an editor, and hands back what became of it.

use super::{Done, apply, write};
use crate::{
    api::{Key, Object},
    manifest::to_yaml,
    shell::{Context, Progress, Run, flags::Args, print::Format, sources::File, targets},
};

#[derive(Clone)]
pub struct Edit {
    /// Such as `rc-web.yaml`.
    pub file_name: String,
    pub text: String,
    original: Object,
    args: Box<Args>,
}

pub fn start(context: &mut Context, args: &Args) -> Run {
    let original = match &targets::to_change(context, args, &args.words)?[..] {
        _ if context.out.failed => return Ok(Progress::Done),
        [only] => only.clone(),
        _ => return Err("Setpoint edits one object at a time".into()),
    };
    let text = match Format::of(args)? {
        Format::Json => original.pretty() + "\n",
        _ => format!(
            "# Change the object and save it. Leaving it as it is, or empty, cancels the edit.\n{}",
            to_yaml(&original)
        ),
    };
    let file_name = format!("{}-{}.yaml", original.key().short_kind(), original.name());
    let args = Box::new(args.without("output"));
    Ok(Progress::Editing(Edit { file_name, text, original, args }))
}

impl Edit {
    /// Saves `text`. If that fails the output says so, and the caller is to keep the text.
    pub fn finish(&self, context: &mut Context, text: &str) {
        let mut file = File::parse(context, &self.args, &self.file_name, text.to_owned());
        if !context.out.failed {
            let result = self.save(context, &mut file);
            context.out.attempt(result);
        }
        file.give_hints(context);
        context.out.flush_failures();
        context.cluster.commit(&self.args.line);
    }

    fn save(&self, context: &mut Context, file: &mut File) -> Done {
        let item = match &file.items[..] {
            [only] if only.json != *self.original.json() => only.clone(),
            [] | [_] => {
                context.out.warn("Edit cancelled, no changes made.");
                return Ok(());
            }
            _ => return Err("an edit holds exactly one object".into()),
        };
        if Key::of(&item.json) != *self.original.key() {
            return Err("At least one of apiVersion, kind and name was changed".into());
        }
        file.decode(context, &self.args, &item, "editing")?;
        let live = context.cluster.server.get_same(self.original.key(), self.original.uid())?;
        // Only what the user changed is sent, so what the controllers did meanwhile is kept.
        let wanted = crate::apiserver::patch::changed_part(&self.original, &item.json);
        let removed = crate::apiserver::patch::changed_part(&item.json, &self.original);
        let edited = apply::merge_into(context, &self.args, &live, &removed, &wanted, &item)
            .map_err(|error| file.refusal(&item, &error, "editing"))?;
        write::confirm(context, &self.args, &edited, "edited")
    }
}
