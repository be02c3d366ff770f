lesson: 1
id: service-follows-labels
title:
  en: A Service follows labels
  zh: Service 跟随标签
  ko: Service는 레이블을 따라갑니다
steps:
  - panels: [cluster, terminal]
    setup: |
      kubectl apply -f rc.yaml
      sim settle
    follow: endpoints-controller
    predict:
      question:
        en: |
          `kubectl expose rc web` gives the three [pods](#pod) of `rc/web` one address, a [Service](#service).
          What does the Service store to find them?
        zh: "`kubectl expose rc web` 为 `rc/web` 的三个 [Pod](#pod) 提供一个统一的地址，即 [Service](#service)。Service 靠保存什么来找到它们？"
        ko: "`kubectl expose rc web`은 `rc/web`의 [파드](#pod) 세 개에 하나의 주소인 [Service](#service)를 만들어 줍니다. Service는 파드를 찾기 위해 무엇을 저장할까요?"
      choices:
        - text: {en: The RC's name, zh: RC 的名称, ko: RC의 이름}
          value: rc
        - text: {en: The pods' names, zh: 各个 Pod 的名称, ko: 파드들의 이름}
          value: pods
        - text: {en: The label `app=web`, zh: 标签 `app=web`, ko: 레이블 `app=web`}
          value: '{"app":"web"}'
      answer: '{"app":"web"}'
      get: service web -o jsonpath={.spec.selector}
    say:
      en: |
        Pods come and go, and so do their IP addresses. Expose them and press **Play**. The Service is the bar under the pods, and each pod that gets its traffic has a green mark.

        ```sh
        kubectl expose rc web --type=LoadBalancer --port=80
        kubectl get service web -o wide
        ```
      zh: |
        Pod 来来去去，IP 地址也随之改变。把它们暴露出去，再按**播放**。Service 是 Pod 下方的横条，接收它流量的 Pod 带有绿色标记。

        ```sh
        kubectl expose rc web --type=LoadBalancer --port=80
        kubectl get service web -o wide
        ```
      ko: |
        파드는 생겼다 사라지고, IP 주소도 함께 바뀝니다. 파드를 노출하고 **재생**을 누르세요. Service는 파드 아래의 막대이고, 그 트래픽을 받는 파드에는 초록색 표시가 붙습니다.

        ```sh
        kubectl expose rc web --type=LoadBalancer --port=80
        kubectl get service web -o wide
        ```
    goals:
      - text: {en: Three pods get traffic, zh: 三个 Pod 接收流量, ko: 파드 세 개가 트래픽을 받음}
        get: endpoints web -o jsonpath='{range .subsets[*].addresses[*]}●{end}'
        is: ●●●
    hints:
      - en: The Service has no endpoints until the endpoints controller has run. Press **Play**.
        zh: 端点控制器运行之前，Service 没有任何端点。请按**播放**。
        ko: 엔드포인트 컨트롤러가 실행되기 전에는 Service에 엔드포인트가 없습니다. **재생**을 누르세요.
    solution: |
      kubectl expose rc web --type=LoadBalancer --port=80
      sim settle
      kubectl get service web -o wide
    why:
      en: |
        `expose` only copied the RC's [selector](#selector). Another [controller](#controller) keeps the list
        of matching pods, the endpoints, up to date. `EXTERNAL-IP` stays `<pending>` because this cluster has
        no cloud to supply a load balancer.
      zh: "`expose` 只是复制了 RC 的[选择算符](#selector)。另一个[控制器](#controller)负责随时更新匹配的 Pod 列表，也就是端点。这个集群没有云平台来提供负载均衡器，所以 `EXTERNAL-IP` 一直是 `<pending>`。"
      ko: "`expose`는 RC의 [셀렉터](#selector)를 복사했을 뿐입니다. 일치하는 파드의 목록인 엔드포인트는 다른 [컨트롤러](#controller)가 최신으로 유지합니다. 이 클러스터에는 로드 밸런서를 제공할 클라우드가 없어서 `EXTERNAL-IP`는 계속 `<pending>`입니다."

  - setup: |
      kubectl scale rc web --replicas=3
      sim settle
      kubectl patch rc web -p '{"spec":{"template":{"spec":{"containers":[{"name":"web","readinessProbe":{"exec":{"command":["cat","/tmp/ready"]}}}]}}}}'
      kubectl set image rc/web web=nginx:1.27
      sim settle
    predict:
      question:
        en: |
          A fourth pod with `app=web` starts. It runs, but never becomes [Ready](#ready). How many pods get
          traffic from the Service?
        zh: 第四个带有 `app=web` 的 Pod 启动了。它在运行，却始终没有[就绪](#ready)。有几个 Pod 会收到 Service 的流量？
        ko: "`app=web`이 붙은 네 번째 파드가 시작됩니다. 실행은 되지만 끝내 [준비](#ready) 상태가 되지 않습니다. Service의 트래픽을 받는 파드는 몇 개일까요?"
      choices:
        - text: 0
          value: ""
        - text: 3
          value: ●●●
        - text: 4
          value: ●●●●
      answer: ●●●
      get: endpoints web -o jsonpath='{range .subsets[*].addresses[*]}●{end}'
    say:
      en: |
        The [template](#template) now has a `readinessProbe`, which looks for a file that is not there. Scale `web` to 4 and press **Play**. See which pods have the green mark.

        ```sh
        kubectl scale rc web --replicas=4
        ```
      zh: |
        [模板](#template)现在带有一个 `readinessProbe`，它要找的文件并不存在。把 `web` 扩容到 4，然后按**播放**。看看哪些 Pod 带有绿色标记。

        ```sh
        kubectl scale rc web --replicas=4
        ```
      ko: |
        이제 [템플릿](#template)에는 없는 파일을 찾는 `readinessProbe`가 들어 있습니다. `web`을 4로 스케일하고 **재생**을 누르세요. 어느 파드에 초록색 표시가 있는지 보세요.

        ```sh
        kubectl scale rc web --replicas=4
        ```
    goals:
      - text: {en: One pod is held back as not Ready, zh: 一个 Pod 因未就绪被挡在外面, ko: 파드 하나가 준비되지 않아 제외됨}
        get: endpoints web -o jsonpath='{range .subsets[*].notReadyAddresses[*]}●{end}'
        is: ●
      - text: {en: Three pods get traffic, zh: 三个 Pod 接收流量, ko: 파드 세 개가 트래픽을 받음}
        get: endpoints web -o jsonpath='{range .subsets[*].addresses[*]}●{end}'
        is: ●●●
    hints:
      - en: Or click the row's name, `rc/web`, and press **One replica more**.
        zh: 也可以点击这一行的名字 `rc/web`，再按**增加一个副本**。
        ko: 행 이름인 `rc/web`을 클릭하고 **레플리카 하나 늘리기** 버튼을 눌러도 됩니다.
    solution: |
      kubectl scale rc web --replicas=4
      sim settle
      kubectl get pods
    why:
      en: |
        Two loops read the same [label](#label) and ask different questions. The RC counts 4 pods and is
        content. The Service sends traffic only to the 3 that are Ready.
      zh: 两个循环读取同一个[标签](#label)，问的却是不同的问题。RC 数到 4 个 Pod，便满意了。Service 只把流量发给已就绪的 3 个。
      ko: 두 루프가 같은 [레이블](#label)을 읽지만 묻는 것은 다릅니다. RC는 파드 4개를 세고 만족합니다. Service는 준비된 3개에만 트래픽을 보냅니다.

  - setup: |
      kubectl apply -f rc.yaml
      sim settle
    predict:
      question:
        en: |
          You delete `rc/web` but keep its 3 pods. Then you start an unrelated pod that happens to have
          `app=web`. How many pods get traffic?
        zh: 你删除 `rc/web`，但保留它的 3 个 Pod。然后启动一个毫不相干、却恰好带有 `app=web` 的 Pod。有几个 Pod 会收到流量？
        ko: "`rc/web`을 삭제하되 파드 3개는 남깁니다. 그런 다음 우연히 `app=web`이 붙은, 아무 관계 없는 파드를 시작합니다. 트래픽을 받는 파드는 몇 개일까요?"
      choices:
        - text: 0
          value: ""
        - text: 3
          value: ●●●
        - text: 4
          value: ●●●●
      answer: ●●●●
      get: endpoints web -o jsonpath='{range .subsets[*].addresses[*]}●{end}'
    say:
      en: |
        The three pods are healthy. Remove their [owner](#owner), start the stranger, and press **Play**.

        ```sh
        kubectl delete rc web --cascade=orphan
        kubectl run stranger --image=httpd:2.4 --labels=app=web
        ```
      zh: |
        三个 Pod 都很健康。删除它们的[属主](#owner)，启动那个陌生的 Pod，然后按**播放**。

        ```sh
        kubectl delete rc web --cascade=orphan
        kubectl run stranger --image=httpd:2.4 --labels=app=web
        ```
      ko: |
        파드 세 개는 정상입니다. [소유자](#owner)를 없애고 낯선 파드를 시작한 뒤 **재생**을 누르세요.

        ```sh
        kubectl delete rc web --cascade=orphan
        kubectl run stranger --image=httpd:2.4 --labels=app=web
        ```
    goals:
      - text: {en: No RC is left, zh: RC 已不存在, ko: RC가 남아 있지 않음}
        count: rc
        is: 0
      - text: {en: Four pods get traffic, zh: 四个 Pod 接收流量, ko: 파드 네 개가 트래픽을 받음}
        get: endpoints web -o jsonpath='{range .subsets[*].addresses[*]}●{end}'
        is: ●●●●
    hints:
      - en: Delete the RC first, or it adopts the stranger and has one pod too many.
        zh: 先删除 RC，否则它会收养这个陌生的 Pod，然后发现多了一个。
        ko: RC를 먼저 삭제하세요. 그러지 않으면 RC가 낯선 파드를 입양해 파드가 하나 남게 됩니다.
    solution: |
      kubectl delete rc web --cascade=orphan
      kubectl run stranger --image=httpd:2.4 --labels=app=web
      sim settle
    why:
      en: |
        A Service ignores owners and images. Any Ready pod in its namespace with the right label gets a share
        of your users.
      zh: Service 不关心属主和镜像。同一名字空间中，任何标签匹配且已就绪的 Pod 都会分到一部分用户请求。
      ko: Service는 소유자도 이미지도 보지 않습니다. 같은 네임스페이스에서 레이블이 맞고 준비된 파드라면 무엇이든 사용자 요청을 나눠 받습니다.

  - setup: |
      kubectl delete pod stranger stray --ignore-not-found
      kubectl run stranger --image=httpd:2.4 --labels=app=web
      sim settle
    say:
      en: |
        A quarter of your users now reach the wrong program. Take the stranger out of the Service **without
        stopping it**, then press **Play**.
      zh: 现在有四分之一的用户访问到了错误的程序。把陌生的 Pod 移出 Service，但**不要停止它**，然后按**播放**。
      ko: 이제 사용자의 4분의 1이 엉뚱한 프로그램에 접속합니다. 낯선 파드를 **멈추지 않고** Service에서 빼낸 뒤 **재생**을 누르세요.
    goals:
      - text:
          en: "`stranger` is out of the Service"
          zh: "`stranger` 已不在 Service 中"
          ko: "`stranger`가 서비스에서 빠짐"
        count: pods -l app!=web --field-selector=metadata.name=stranger
        is: 1
      - text: {en: Three pods get traffic, zh: 三个 Pod 接收流量, ko: 파드 세 개가 트래픽을 받음}
        get: endpoints web -o jsonpath='{range .subsets[*].addresses[*]}●{end}'
        is: ●●●
      - text:
          en: "`stranger` is never stopped"
          zh: "`stranger` 始终没有被停止"
          ko: "`stranger`를 한 번도 멈추지 않음"
        get: pod stranger -o jsonpath={.status.phase}{.metadata.deletionGracePeriodSeconds}
        is: Running
        holds: always
    hints:
      - en: Click the label on `stranger` and change it, or remove it in the details.
        zh: 点击 `stranger` 上的标签并修改它，或者在详情里移除它。
        ko: "`stranger`에 붙은 레이블을 클릭해 바꾸거나, 세부 정보에서 제거하세요."
      - en: |
          Or by command:

          ```sh
          kubectl label pod stranger app-
          ```
        zh: |
          也可以用命令：

          ```sh
          kubectl label pod stranger app-
          ```
        ko: |
          명령으로도 할 수 있습니다.

          ```sh
          kubectl label pod stranger app-
          ```
    solution: |
      kubectl label pod stranger app-
      sim settle
    why:
      en: No label, no new traffic. This is how you take a sick pod out of service and keep it alive to debug.
      zh: 没有标签，就没有新的流量。用这个办法可以让出问题的 Pod 退出服务，同时保留它以便调试。
      ko: 레이블이 없으면 새 트래픽도 없습니다. 문제가 있는 파드를 서비스에서 빼고, 디버깅을 위해 살려 둘 때 이렇게 합니다.
