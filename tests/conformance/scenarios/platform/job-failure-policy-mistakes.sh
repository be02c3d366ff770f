# A podFailurePolicy needs restartPolicy Never and podReplacementPolicy Failed, and cannot change.
# Each rule has an action and either exit codes, in order and without repeats, or pod conditions.
# job NAME IMAGE SECONDS SPEC_FIELDS [RESTART_POLICY]
job() {
  echo "{apiVersion: batch/v1, kind: Job, metadata: {name: $1}, spec: {$4, template: {spec: {restartPolicy: ${5:-Never},
    containers: [{name: main, image: '$2', command: [sleep, '$3']}]}}}}" | sed '1i---'
}
# refused RULE [SPEC_FIELD [RESTART_POLICY]]
refused() {
  note "$*"
  job bad work:v1 5 "${2:-backoffLimit: 1}, podFailurePolicy: {rules: [$1]}" "${3:-Never}" | show kubectl create -f - --dry-run=server
}
codes='onExitCodes: {operator: In, values: [42]}'
refused "{action: FailJob, $codes}" 'backoffLimit: 1' OnFailure
refused "{action: FailJob, $codes}" 'podReplacementPolicy: TerminatingOrFailed'
refused "{action: FailIndex, $codes}"
refused "{action: Fail, $codes}"
refused "{$codes}"
refused '{action: FailJob}'
refused "{action: FailJob, $codes, onPodConditions: [{type: DisruptionTarget}]}"
refused '{action: FailJob, onExitCodes: {values: [1]}}'
refused '{action: FailJob, onExitCodes: {operator: Equals, values: [1]}}'
refused '{action: FailJob, onExitCodes: {operator: In, values: []}}'
refused '{action: FailJob, onExitCodes: {operator: In, values: [0]}}'
refused '{action: FailJob, onExitCodes: {operator: NotIn, values: [0]}}'
refused '{action: FailJob, onExitCodes: {operator: In, values: [2, 1, 1]}}'
refused '{action: FailJob, onExitCodes: {containerName: nope, operator: In, values: [1]}}'
refused '{action: Ignore, onPodConditions: [{type: DisruptionTarget, status: Maybe}]}'
job bad work:v1 5 'podReplacementPolicy: Never' | show kubectl create -f -
job good work:v1 5 "suspend: true, podFailurePolicy: {rules: [{action: FailJob, $codes}]}" | show kubectl create -f -
sim settle
show kubectl patch job good --type=json -p '[{"op":"replace","path":"/spec/podFailurePolicy/rules/0/action","value":"Ignore"}]'
