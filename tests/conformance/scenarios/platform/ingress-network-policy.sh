# Ingresses and NetworkPolicies are stored, defaulted and validated, though nothing acts on them
# without a controller. A path needs a pathType, and policyTypes follow from the rules.
object() { printf 'apiVersion: networking.k8s.io/v1\nkind: %s\nmetadata: {name: %s}\nspec: {%s}\n' "$@"; }
refused() { note "$2" && object "$1" bad "$2" | show kubectl create -f - --dry-run=server; }
backend='{service: {name: web, port: {number: 80}}}'
paths="http: {paths: [{path: /, pathType: Prefix, backend: $backend}]}"
object Ingress minimal "ingressClassName: nginx, rules: [{$paths}]" | show kubectl apply -f -
object Ingress hosts "tls: [{hosts: [a.example.com], secretName: cert}], rules: [{host: a.example.com, $paths}, {host: '*.example.org', $paths}]" | kubectl apply -f -
object Ingress many "rules: [{host: a.example}, {host: b.example}, {host: c.example}, {host: d.example}, {host: e.example}]" | kubectl apply -f -
object Ingress fallback "defaultBackend: $backend" | kubectl apply -f -
show kubectl get ing
show kubectl get ingress minimal -o wide
show kubectl get ingress minimal -o 'jsonpath={.metadata.generation} {.spec} {.status}'
refused Ingress "rules: [{http: {paths: [{path: /, backend: $backend}]}}]"
refused Ingress "rules: [{http: {paths: [{path: /, pathType: prefix, backend: $backend}]}}]"
refused Ingress "rules: [{http: {paths: [{path: shop, pathType: Prefix, backend: $backend}]}}]"
refused Ingress 'rules: [{http: {paths: [{path: /, pathType: Prefix, backend: {serviceName: web, servicePort: 80}}]}}]'
refused Ingress 'defaultBackend: {service: {name: web}}'
refused Ingress 'defaultBackend: {service: {name: web, port: {name: http, number: 80}}}'
refused Ingress "rules: [{host: Shop_Front, $paths}]"
refused Ingress ''
object NetworkPolicy deny 'podSelector: {}' | show kubectl apply -f -
object NetworkPolicy db 'podSelector: {matchLabels: {role: db}}, ingress: [{from: [{podSelector: {matchLabels: {role: web}}}, {namespaceSelector: {}}], ports: [{port: 6379}]}],
  egress: [{to: [{ipBlock: {cidr: 10.0.0.0/24}}], ports: [{protocol: UDP, port: 53}]}]' | kubectl apply -f -
object NetworkPolicy bare 'policyTypes: [Egress], egress: [{}]' | kubectl apply -f -
show kubectl get netpol
show kubectl get networkpolicy db -o wide
show kubectl get networkpolicies -o 'jsonpath={range .items[*]}{.metadata.generation} {.spec}{"\n"}{end}'
refused NetworkPolicy 'policyTypes: [ingress]'
refused NetworkPolicy 'ingress: [{from: [{}]}]'
refused NetworkPolicy 'ingress: [{from: [{ipBlock: {cidr: everything}}]}]'
refused NetworkPolicy 'ingress: [{ports: [{protocol: HTTP, port: 70000}]}]'
refused NetworkPolicy 'podSelector: {role: db}'
show kubectl delete ingress/minimal networkpolicy/deny
show kubectl get ingress minimal
show kubectl get netpol deny
