lesson: 1
id: no-endpoints
title: {en: No endpoints, zh: 没有端点, ko: 엔드포인트가 없다}
files:
  catalog.yaml: |
    apiVersion: v1
    kind: Service
    metadata:
      name: catalog
    spec:
      selector:
        app: catalog
        tier: backend
      ports:
        - port: 80
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: catalog
    spec:
      replicas: 3
      selector:
        matchLabels:
          app: catalog
          role: api
      template:
        metadata:
          labels:
            app: catalog
            role: api
            tier: back-end
        spec:
          containers:
            - name: catalog
              image: catalog:v1
steps:
  - panels: [cluster, editor, terminal]
    open: catalog.yaml
    setup: |
      sim image add - <<'EOF'
      names: [catalog]
      server: {port: 8080, answer: "42 products, from {pod}", says: listening on port 8080}
      EOF
      kubectl apply -f catalog.yaml
      kubectl run cache --image=redis --labels=app=catalog,tier=cache
      kubectl apply -f - <<'EOF'
      apiVersion: v1
      kind: Pod
      metadata:
        name: shop
        labels: {app: shop}
      spec:
        containers:
          - name: shop
            image: shop:v1
            readinessProbe:
              exec:
                command: [wget, -qO-, http://catalog]
      EOF
      sim run 1m
    say:
      en: "The `shop` [pod](#pod) cannot reach the `catalog` [Service](#service), which has no endpoints. Yet all three `catalog` pods look fine to me. Can you get the shop its answers? It should still work after the next deploy."
      zh: "`shop` [Pod](#pod) 连不上 `catalog` [Service](#service)，这个 Service 一个端点也没有。可三个 `catalog` Pod 在我看来都好好的。你能让 `shop` 得到回应吗？下次部署之后也得照样能用。"
      ko: "`shop` [파드](#pod)가 `catalog` [서비스](#service)에 연결하지 못해요. 서비스에 엔드포인트가 하나도 없거든요. 그런데 `catalog` 파드 세 개는 모두 멀쩡해 보여요. `shop`이 응답을 받게 해 줄래요? 다음 배포 뒤에도 잘 돼야 해요."
    goals:
      - text:
          en: "`shop`, unchanged, gets answers and is Ready"
          zh: "`shop` 未经改动就得到回应并就绪"
          ko: "`shop`이 수정 없이 응답을 받아 준비됨"
        all:
          - {ready: app=shop, is: 1}
          - get: pod shop -o jsonpath={.spec.containers[0].readinessProbe.exec.command[*]}
            is: wget -qO- http://catalog
      - text:
          en: The Service leads to three `catalog` pods and nothing else
          zh: Service 指向三个 `catalog` Pod，不指向别的
          ko: 서비스가 `catalog` 파드 세 개로만 이어짐
        all:
          - {ready: "", image: "catalog:v1", behind: catalog, is: 3}
          - {pods: "", behind: catalog, is: 3}
      - text:
          en: Their labels are changed in the template, or not at all
          zh: 它们的标签要么不改，要么在模板里改
          ko: 그 파드의 레이블은 그대로 두거나 템플릿에서 바꿈
        any:
          - {pods: tier=back-end, atLeast: 3}
          - get: deployments -o 'jsonpath={.items[?(@.spec.template.metadata.labels.tier=="back-end")].metadata.name}'
            is: ""
      - text:
          en: "`catalog` runs the same image, and `cache` still runs"
          zh: "`catalog` 的镜像不变，`cache` 仍在运行"
          ko: "`catalog`의 이미지는 그대로이고 `cache`도 실행 중임"
        all:
          - get: deployment catalog -o jsonpath={.spec.template.spec.containers[0].image}
            is: catalog:v1
          - get: pod cache -o jsonpath={.status.phase}
            is: Running
    hints:
      - en: A Service does not know about Deployments. Compare `kubectl describe service catalog` with `kubectl get pods --show-labels`.
        zh: Service 并不知道 Deployment 的存在。对比一下 `kubectl describe service catalog` 和 `kubectl get pods --show-labels`。
        ko: 서비스는 Deployment를 알지 못합니다. `kubectl describe service catalog`와 `kubectl get pods --show-labels`를 비교해 보세요.
      - en: Endpoints, but still no answer? An endpoint is an address and a port. See what `kubectl logs deployment/catalog` says.
        zh: 有了端点却仍没有回应？端点由地址和端口组成。看看 `kubectl logs deployment/catalog` 怎么说。
        ko: 엔드포인트가 생겼는데도 응답이 없나요? 엔드포인트는 주소와 포트입니다. `kubectl logs deployment/catalog`를 확인해 보세요.
      - en: The [selector](#selector) says `backend` and the [template](#template) says `back-end`. The Service also needs `targetPort` set to 8080.
        zh: "[选择算符](#selector)写的是 `backend`，[模板](#template)写的却是 `back-end`。此外，Service 的 `targetPort` 要设为 8080。"
        ko: "[셀렉터](#selector)에는 `backend`, [템플릿](#template)에는 `back-end`라고 적혀 있습니다. 서비스의 `targetPort`도 8080이어야 합니다."
    solution: |
      kubectl describe service catalog
      kubectl get pods --show-labels
      kubectl patch service catalog -p '{"spec":{"selector":{"tier":"back-end"}}}'
      sim settle
      kubectl get endpointslices
      kubectl logs deployment/catalog
      kubectl patch service catalog -p '{"spec":{"ports":[{"port":80,"targetPort":8080}]}}'
      kubectl wait pod/shop --for=condition=Ready
    why:
      en: |
        One fault hid another.

        - The [selector](#selector) asked for `tier=backend`, and the pods had `back-end`. Every [label](#label) must match, and nothing warns you if no pod does.
        - `targetPort` defaults to `port`, 80, but the server listens on 8080.

        With no endpoints, check labels and readiness. With endpoints that refuse, check the port.
      zh: |
        一个故障遮住了另一个。

        - [选择算符](#selector)要的是 `tier=backend`，Pod 上却是 `back-end`。每个[标签](#label)都必须匹配，即使没有 Pod 匹配也不会有任何警告。
        - `targetPort` 默认等于 `port`，即 80，而服务器监听的是 8080。

        没有端点时，检查标签和就绪状态。有端点却被拒绝时，检查端口。
      ko: |
        한 문제가 다른 문제를 가리고 있었습니다.

        - [셀렉터](#selector)는 `tier=backend`를 찾았지만 파드에는 `back-end`가 붙어 있었습니다. [레이블](#label)은 모두 일치해야 하며, 일치하는 파드가 없어도 경고는 없습니다.
        - `targetPort`의 기본값은 `port`와 같은 80인데, 서버는 8080에서 수신합니다.

        엔드포인트가 없으면 레이블과 준비 상태를, 있는데도 거부되면 포트를 확인하세요.
