//! `kubectl describe` of what configures pods: ConfigMaps, Secrets, ServiceAccounts, quotas, limits and namespaces.

use super::sheet::Sheet;
use crate::{
    api::{Json, Key, Object, base64, kind},
    apiserver::Client,
};

pub fn config_map<'a>(sheet: &'a mut Sheet, map: &Object) -> &'a mut Sheet {
    sheet.metadata(map).line("\nData\n====");
    for (key, value) in map.get("data").entries() {
        sheet.line(&format!("{key}:\n----\n{}\n", value.str()));
    }
    sheet.line("\nBinaryData\n====");
    for (key, value) in map.get("binaryData").entries() {
        sheet.line(&format!("{key}: {} bytes", base64::length(value.str())));
    }
    sheet.line("")
}

/// It shows only how long the values are.
pub fn secret<'a>(sheet: &'a mut Sheet, secret: &Object) -> &'a mut Sheet {
    sheet.metadata(secret).line("").field("Type", &secret.get("type").str()).line("\nData\n====");
    for (key, value) in secret.get("data").entries() {
        sheet.field(key, &format!("{} bytes", base64::length(value.str())));
    }
    sheet
}

pub fn service_account<'a>(sheet: &'a mut Sheet, account: &Object, client: Client) -> &'a mut Sheet {
    let secret = |reference: &Json| {
        let name = reference.get("name").str();
        let exists = client.get(&Key::new("Secret", account.namespace(), name)).is_ok();
        if exists { name.to_owned() } else { format!("{name} (not found)") }
    };
    let secrets = |field: &str| account.get(field).items().iter().map(secret).collect();
    sheet.metadata(account).lines("Image pull secrets", secrets("imagePullSecrets"));
    sheet.lines("Mountable secrets", secrets("secrets")).lines("Tokens", Vec::new())
}

pub fn quota<'a>(sheet: &'a mut Sheet, quota: &Object) -> &'a mut Sheet {
    usage(sheet.heading("", &["Resource", "Used", "Hard"]), quota, "")
}

fn usage<'a>(sheet: &'a mut Sheet, quota: &Object, indent: &str) -> &'a mut Sheet {
    for (name, hard) in quota.at("status.hard").entries() {
        sheet.line(&format!("{indent}{name}\t{}\t{}", quota.at("status.used").get(name).str(), hard.str()));
    }
    sheet
}

pub fn namespace<'a>(sheet: &'a mut Sheet, namespace: &Object, client: Client) -> &'a mut Sheet {
    sheet.metadata(namespace).optional("Status", namespace.at("status.phase"));
    if !namespace.conditions().is_empty() {
        sheet
            .line("Conditions:")
            .condition_table(namespace, &["type", "status", "lastTransitionTime", "reason", "message"]);
    }
    let quotas = client.list(kind::QUOTA, namespace.name());
    sheet.line(if quotas.is_empty() { "\nNo resource quota." } else { "\nResource Quotas" });
    for quota in &quotas {
        sheet.field("  Name", &quota.name()).line("  Resource\tUsed\tHard\n  --------\t---\t---");
        usage(sheet, quota, "  ");
    }
    match &client.list(kind::LIMIT_RANGE, namespace.name())[..] {
        [] => sheet.line("\nNo LimitRange resource."),
        ranges => limits(sheet.line("\nResource Limits"), " ", ranges),
    }
}

pub fn limits<'a>(sheet: &'a mut Sheet, indent: &str, ranges: &[Object]) -> &'a mut Sheet {
    const FIELDS: [&str; 5] = ["min", "max", "defaultRequest", "default", "maxLimitRequestRatio"];
    sheet.heading(
        indent,
        &["Type", "Resource", "Min", "Max", "Default Request", "Default Limit", "Max Limit/Request Ratio"],
    );
    for limit in ranges.iter().flat_map(|range| range.at("spec.limits").items()) {
        let named = FIELDS.iter().fold(Json::Null, |all, field| all.merged(limit.get(field)));
        for (name, _) in named.entries() {
            let amounts = FIELDS.map(|field| limit.get(field).find(name).map_or("-", Json::str));
            sheet.line(&format!("{indent}{}\t{name}\t{}", limit.get("type").str(), amounts.join("\t")));
        }
    }
    sheet
}
