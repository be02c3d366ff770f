lesson: 1
id: the-endless-drain
title: {en: The endless drain, zh: 没完没了的腾空, ko: 끝나지 않는 드레인}
files:
  shop-deployment.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: shop
    spec:
      replicas: 3
      selector:
        matchLabels:
          app: shop
      template:
        metadata:
          labels:
            app: shop
        spec:
          containers:
            - name: shop
              image: shop:v1
              readinessProbe:
                httpGet: {port: 80}
steps:
  - panels: [cluster, editor, terminal]
    open: shop-deployment.yaml
    setup: |
      kubectl apply -f shop-deployment.yaml
      sim settle
      kubectl cordon node-1 node-3
      kubectl create deployment cart --image=cart:v1
      sim settle
      kubectl uncordon node-1 node-3
      kubectl create poddisruptionbudget shop --selector=app=shop --min-available=2
      kubectl create poddisruptionbudget cart --selector=app=cart --min-available=1
      sim unhealthy $(kubectl get pods --field-selector=spec.nodeName=node-3 -o jsonpath={.items[0].metadata.name})
      sim run 1m
      kubectl cordon node-2
      sim run 1m
    say:
      en: "`node-2` needs a new kernel. I ran [`kubectl drain node-2`](#drain), watched it retry until I lost patience, and pressed Ctrl-C. Can you empty that [node](#node)? We are open for business, so `shop` and `cart` must stay up."
      zh: "`node-2` 要升级内核。我运行了 [`kubectl drain node-2`](#drain)，看着它一遍遍重试，最后没了耐心，按了 Ctrl-C。你能把这个[节点](#node)腾空吗？现在正在营业，`shop` 和 `cart` 都不能停。"
      ko: "`node-2`의 커널을 바꿔야 해요. [`kubectl drain node-2`](#drain)를 실행했는데 재시도만 계속해서 결국 Ctrl-C를 눌렀어요. 이 [노드](#node)를 비워 줄래요? 영업 중이라 `shop`과 `cart`는 멈추면 안 돼요."
    goals:
      - text:
          en: "`node-2` is cordoned and has no pods"
          zh: "`node-2` 不可调度，且上面没有 Pod"
          ko: "`node-2`가 cordon 상태이고 파드가 없음"
        all:
          - get: node node-2 -o jsonpath={.spec.unschedulable}
            is: "true"
          - count: pods -A --field-selector=spec.nodeName=node-2
            is: 0
      - text: {en: Two `shop` pods are always Ready, zh: 始终有两个 `shop` Pod 就绪, ko: "`shop` 파드 두 개는 항상 준비되어 있음"}
        ready: app=shop
        atLeast: 2
        holds: always
      - text: {en: A `cart` pod is always Ready, zh: 始终有一个 `cart` Pod 就绪, ko: "`cart` 파드 하나는 항상 준비되어 있음"}
        ready: app=cart
        atLeast: 1
        holds: always
      - text:
          en: "`shop` keeps its probe, and a budget of two"
          zh: "`shop` 保留探针，干扰预算仍至少保留两个"
          ko: "`shop`의 프로브가 그대로이고 중단 예산이 여전히 둘을 지킴"
        all:
          - get: deployment shop -o jsonpath={.spec.template.spec.containers[0]}
            contains: readinessProbe
          - get: pdb shop -o jsonpath={.status.desiredHealthy}
            atLeast: 2
      - text: {en: "`cart` keeps a budget of one", zh: "`cart` 的干扰预算仍至少保留一个", ko: "`cart`의 중단 예산이 여전히 하나를 지킴"}
        get: pdb cart -o jsonpath={.status.desiredHealthy}
        atLeast: 1
    hints:
      - en: Run the drain yourself and read why each [eviction](#eviction) is refused. Then look at `kubectl get pdb`.
        zh: 自己运行一次腾空，读一读每次[驱逐](#eviction)为什么被拒绝。再看看 `kubectl get pdb`。
        ko: 드레인을 직접 실행해 [축출](#eviction)이 왜 거부되는지 읽어 보세요. 그다음 `kubectl get pdb`를 보세요.
      - en: A [budget](#budget) counts [Ready](#ready) pods on every node. For each of the two, compare that count with its minimum.
        zh: "[干扰预算](#budget)统计的是所有节点上[就绪](#ready)的 Pod。对这两个预算，分别把这个数与它的下限比一比。"
        ko: "[중단 예산](#budget)은 모든 노드의 [준비된](#ready) 파드를 셉니다. 두 예산 각각에서 그 수를 최솟값과 비교하세요."
      - en: Neither has a pod to spare. `cart` has only one, and the `shop` pod on `node-3` is broken and needs replacing. Each needs one more Ready pod elsewhere.
        zh: 两者都没有富余的 Pod。`cart` 只有一个，而 `node-3` 上的 `shop` Pod 坏了，需要替换。它们各自都需要在别处多一个就绪的 Pod。
        ko: 둘 다 여분의 파드가 없습니다. `cart`는 하나뿐이고, `node-3`의 `shop` 파드는 고장 나서 교체해야 합니다. 각각 다른 곳에 준비된 파드가 하나 더 필요합니다.
    solution: |
      kubectl get pdb
      kubectl get pods -o wide
      kubectl delete pods -l app=shop --field-selector=spec.nodeName=node-3
      kubectl scale deployment cart --replicas=2
      sim settle
      kubectl get pdb
      kubectl drain node-2
      sim settle
    why:
      en: |
        A [drain](#drain) only asks to [evict](#eviction), and starts no replacement first. A [budget](#budget) refuses unless it has a [Ready](#ready) pod to spare.

        - `cart` had one pod and had to keep one.
        - `shop` had to keep two, and its third, on another node, was not Ready.

        `kubectl get pdb` showed 0 allowed disruptions for both. The cure is more Ready pods.
      zh: |
        [腾空](#drain)只是请求[驱逐](#eviction)，不会先启动替代者。没有富余的[就绪](#ready) Pod，[干扰预算](#budget)就会拒绝。

        - `cart` 只有一个 Pod，又必须保留一个。
        - `shop` 必须保留两个，而另一个节点上的第三个没有就绪。

        `kubectl get pdb` 显示两者允许的干扰数都是 0。解决办法是增加就绪的 Pod。
      ko: |
        [드레인](#drain)은 [축출](#eviction)을 요청할 뿐, 대체 파드를 먼저 띄우지 않습니다. [중단 예산](#budget)은 [준비된](#ready) 파드에 여분이 없으면 거부합니다.

        - `cart`는 파드가 하나인데 하나를 유지해야 했습니다.
        - `shop`은 둘을 유지해야 했는데 다른 노드의 세 번째 파드가 준비되지 않았습니다.

        `kubectl get pdb`에서 둘 다 허용된 중단이 0이었습니다. 해법은 준비된 파드를 늘리는 것입니다.
