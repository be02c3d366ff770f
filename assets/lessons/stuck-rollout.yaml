lesson: 1
id: stuck-rollout
title: {en: The stuck rollout, zh: 卡住的上线, ko: 멈춘 롤아웃}
files:
  checkout.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: checkout
    spec:
      replicas: 3
      progressDeadlineSeconds: 60
      selector:
        matchLabels:
          app: checkout
      template:
        metadata:
          labels:
            app: checkout
        spec:
          containers:
            - name: checkout
              image: checkout:v2
              readinessProbe:
                httpGet: {port: 80}
              env:
                - name: PAYMENT_URL
                  valueFrom:
                    configMapKeyRef:
                      name: settings
                      key: payment-url
steps:
  - panels: [cluster, editor, terminal]
    open: checkout.yaml
    setup: |
      sim image add - <<'EOF'
      names: [checkout]
      tags: [v2]
      entrypoint: [start]
      files:
        /usr/local/bin/start: |
          case "$PAYMENT_URL" in
            http*://pay*) exec serve ;;
          esac
          echo "fatal: PAYMENT_URL is not the address of the payment service"
          exit 1
      server: {port: 80, says: the checkout is open}
      EOF
      kubectl create quota team --hard=pods=4
      kubectl label quota team owner=platform
      kubectl create configmap settings --from-literal=currency=EUR --from-literal=payments-url=https://pay.example.com
      sim settle
      kubectl apply -f - <<'EOF'
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: checkout}
      spec:
        replicas: 3
        selector:
          matchLabels: {app: checkout}
        template:
          metadata:
            labels: {app: checkout}
          spec:
            containers:
              - name: checkout
                image: checkout:v1
                readinessProbe:
                  httpGet: {port: 80}
      EOF
      kubectl run scratch --image=pause
      kubectl annotate pod scratch note='left from a debugging session, safe to delete'
      sim run 1m
      kubectl apply -f checkout.yaml
      sim run 65s
    say:
      en: I applied v2 of `checkout`, kubectl said `configured`, and every [pod](#pod) still runs v1. We need v2 today, so going back is no answer. Can you finish the [rollout](#rollout) while customers keep paying?
      zh: 我应用了 `checkout` 的 v2，kubectl 也说 `configured`，可每个 [Pod](#pod) 运行的还是 v1。今天必须用上 v2，所以回滚不是办法。你能在不耽误顾客付款的前提下完成这次[上线](#rollout)吗？
      ko: "`checkout` v2를 적용했고 kubectl도 `configured`라고 했는데 [파드](#pod)는 모두 여전히 v1이에요. 오늘 v2가 꼭 필요해서 되돌리는 건 답이 아니에요. 고객 결제는 계속되게 하면서 [롤아웃](#rollout)을 끝내 줄래요?"
    goals:
      - text:
          en: "`checkout` has three Ready pods, all on v2"
          zh: "`checkout` 有三个就绪的 Pod，全部是 v2"
          ko: "`checkout`의 준비된 파드가 세 개이고 모두 v2임"
        all:
          - {ready: app=checkout, image: "checkout:v2", atLeast: 3}
          - {pods: app=checkout, image: "checkout:v1", is: 0}
          - get: deployment checkout -o jsonpath={.status.updatedReplicas}
            atLeast: 3
      - text:
          en: It keeps its readinessProbe and the image's own command
          zh: 保留它的 readinessProbe 和镜像自带的命令
          ko: readinessProbe와 이미지 본래의 명령을 유지함
        all:
          - get: deployment checkout -o jsonpath={.spec.template.spec.containers[0]}
            contains: readinessProbe
          - get: deployment checkout -o jsonpath={.spec.template.spec.containers[0].command}
            is: ""
      - text: {en: Two of its pods are always Ready, zh: 它始终有两个 Pod 就绪, ko: 파드 두 개는 항상 준비되어 있음}
        ready: app=checkout
        atLeast: 2
        holds: always
      - text:
          en: Whatever is labelled `owner=platform` stays as it is
          zh: 带 `owner=platform` 标签的对象保持原样
          ko: "`owner=platform` 레이블이 붙은 것은 그대로 둠"
        get: quota -n default -l owner=platform -o jsonpath={.items[*].spec.hard.pods}
        is: 4
        holds: always
    hints:
      - en: A Deployment makes a ReplicaSet, which makes pods. Follow that chain with `kubectl describe` to where it stops.
        zh: Deployment 创建 ReplicaSet，ReplicaSet 再创建 Pod。用 `kubectl describe` 顺着这条链查，看它断在哪里。
        ko: Deployment는 ReplicaSet을, ReplicaSet은 파드를 만듭니다. `kubectl describe`로 그 사슬을 따라가 어디서 멈추는지 보세요.
      - en: This rollout adds a pod before it removes one, and the [quota](#quota) is full. Make room, or let it remove one first. Then describe the new pod.
        zh: 这次上线要先加一个 Pod 再减一个，而[配额](#quota)已经用满。腾出名额，或者允许它先减一个。然后查看新 Pod 的详情。
        ko: 이 롤아웃은 파드를 하나 추가한 뒤에 하나를 없애는데 [쿼터](#quota)가 가득 찼습니다. 자리를 만들거나 먼저 없앨 수 있게 하세요. 그다음 새 파드를 살펴보세요.
      - en: "`scratch` holds the last place. And v2 reads the key `payment-url`, which the ConfigMap `settings` spells `payments-url`."
        zh: "`scratch` 占了最后一个名额。另外，v2 读取的键是 `payment-url`，而 ConfigMap `settings` 里写的是 `payments-url`。"
        ko: "`scratch`가 마지막 자리를 차지하고 있습니다. 또 v2는 `payment-url` 키를 읽는데 ConfigMap `settings`에는 `payments-url`로 적혀 있습니다."
    solution: |
      kubectl get rs
      kubectl get events --field-selector=reason=FailedCreate | tail -1
      kubectl describe pod scratch | grep note
      kubectl delete pod scratch
      sim run 30s
      kubectl get events --field-selector=reason=Failed
      kubectl describe configmap settings
      kubectl patch configmap settings -p '{"data":{"payment-url":"https://pay.example.com"}}'
      kubectl wait deployment/checkout --for=jsonpath={.status.updatedReplicas}=3 --timeout=10m
      sim run 30s
    why:
      en: |
        With three replicas, a rollout adds a pod before it removes one. `scratch` had filled the [quota](#quota), so that pod was refused. Behind that, v2 named a ConfigMap key that did not exist.

        `apply` only stores a wish. To find where it stops, follow the Events from Deployment to ReplicaSet to pod.
      zh: |
        三个副本时，上线默认先加一个 Pod 再减一个。`scratch` 占满了[配额](#quota)，所以那个 Pod 被拒绝了。这背后还有一层：v2 引用的 ConfigMap 键并不存在。

        `apply` 只是存下一个愿望。要知道它卡在哪里，就顺着 Deployment、ReplicaSet、Pod 逐层查看事件。
      ko: |
        레플리카가 세 개일 때 롤아웃은 기본적으로 파드를 하나 추가한 뒤에 하나를 없앱니다. `scratch`가 [쿼터](#quota)를 채워서 그 파드가 거부되었습니다. 게다가 v2는 존재하지 않는 ConfigMap 키를 가리켰습니다.

        `apply`는 원하는 상태를 저장할 뿐입니다. 어디서 막혔는지는 Deployment, ReplicaSet, 파드 순으로 이벤트를 따라가 찾으세요.
