# A schema bounds lengths and fills defaults, the status subresource ignores a client's status, and a CRD needs a schema with types.
definition() {
  crd Note notes | sed '/schema:/,$d'
  cat <<YAML
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          status: {type: object, properties: {seen: {type: boolean}}}
          spec:
            type: object
            properties:
              title: {type: string, minLength: 2, maxLength: 4}
              size: {$1 minimum: 1, default: 2}
              tags: {type: array, minItems: 1, maxItems: 2, items: {type: string}}
YAML
}
create() {
  note "spec: $2"
  printf 'apiVersion: example.com/v1\nkind: Note\nmetadata: {name: %s}\nspec: %s\nstatus: {seen: true}\n' "$1" "$2" | show kubectl create -f -
}
definition "" | show kubectl create -f -
definition "type: integer," | show kubectl create -f -
sim settle
create short '{title: a}'
create long '{title: abcde}'
create small '{size: 0}'
create bare '{tags: []}'
create many '{tags: [a, b, c]}'
create mixed '{tags: [1]}'
create good '{title: abc}'
show kubectl label note good colour=red
show kubectl get note good -o 'jsonpath=generation={.metadata.generation} spec={.spec} status={.status}'
