lesson: 1
id: template-is-a-mould
title: {en: The template is a mould, zh: 模板是个模具, ko: 템플릿은 틀입니다}
steps:
  - panels: [editor, cluster, terminal]
    open: web.yaml
    follow: replication-controller
    setup: |
      sed s/nginx:1.27/web:v1/ rc.yaml > web.yaml
      clear
      kubectl apply -f web.yaml
      sim settle
    predict:
      question:
        en: An RC's three [pods](#pod) run the image `web:v1`. You change its [template](#template) to `web:v2`. How many pods run `web:v2` an hour later?
        zh: 一个 RC 的三个 [Pod](#pod) 运行着镜像 `web:v1`。你把它的[模板](#template)改成 `web:v2`。一小时后有几个 Pod 运行 `web:v2`？
        ko: RC의 [파드](#pod) 세 개가 `web:v1` 이미지를 실행 중입니다. [템플릿](#template)을 `web:v2`로 바꾸면 한 시간 뒤 `web:v2`를 실행하는 파드는 몇 개일까요?
      choices:
        - {text: 0, value: ""}
        - {text: 1, value: ●}
        - {text: 2, value: ●●}
        - {text: 3, value: ●●●}
      answer: ""
      get: pods -o 'jsonpath={range .items[?(@.spec.containers[0].image=="web:v2")]}●{end}'
    say:
      en: |
        Change the image to `web:v2` and press **Apply**. Then wait an hour, and list the images.

        ```sh
        sim run 1h
        kubectl describe pods | grep Image:
        ```
      zh: |
        把镜像改为 `web:v2`，按**应用**。然后等一个小时，列出镜像。

        ```sh
        sim run 1h
        kubectl describe pods | grep Image:
        ```
      ko: |
        이미지를 `web:v2`로 바꾸고 **적용**을 누르세요. 그런 다음 한 시간 기다렸다가 이미지를 나열하세요.

        ```sh
        sim run 1h
        kubectl describe pods | grep Image:
        ```
    goals:
      - text: {en: The template's image is `web:v2`, zh: 模板中的镜像是 `web:v2`, ko: 템플릿의 이미지가 `web:v2`임}
        get: rc web -o jsonpath={.spec.template.spec.containers[0].image}
        is: web:v2
      - text:
          en: An hour has passed since
          zh: 此后已过去一个小时
          ko: 그 뒤로 한 시간이 지남
        waited: seconds
        atLeast: 3600
      - text: {en: You have listed the images, zh: 你已列出镜像, ko: 이미지를 나열함}
        printed: web:v
        atLeast: 1
    hints:
      - en: The image is on the file's last line. Apply it before you run the commands.
        zh: 镜像在文件的最后一行。先应用，再运行命令。
        ko: 이미지는 파일의 마지막 줄에 있습니다. 먼저 적용한 뒤 명령을 실행하세요.
    solution: |
      sed -i s/web:v1/web:v2/ web.yaml
      kubectl apply -f web.yaml
      sim run 1h
      kubectl describe pods | grep Image:
    given:
      - text:
          en: There are still three pods
          zh: Pod 仍是三个
          ko: 파드가 여전히 세 개임
        pods: app=web
        is: 3
    why:
      en: All three still run `web:v1`. The [controller](#controller) compares a count, and 3 = 3. It reads the template only to make a pod. Changing a mould does not change what it has already cast.
      zh: 三个 Pod 仍然运行 `web:v1`。[控制器](#controller)比较的是数量，而 3 = 3。它只在创建 Pod 时才读模板。换了模具，已经铸好的东西不会变。
      ko: 세 개 모두 여전히 `web:v1`입니다. [컨트롤러](#controller)는 개수를 비교하고, 3 = 3입니다. 템플릿은 파드를 만들 때만 읽습니다. 틀을 바꿔도 이미 찍어 낸 것은 바뀌지 않습니다.

  - panels: [cluster, terminal]
    follow: kubelet
    setup: |
      sim controller resume replication-controller
      kubectl delete rc,pods --all --force
      sed s/nginx:1.27/web:v1/ rc.yaml | kubectl apply -f -
      sim settle
      kubectl set image rc/web web=web:v2
      sim settle
      clear
    predict:
      question:
        en: The template says `web:v2`, and the pods still run `web:v1`. One pod's container crashes. Which image does it come back with?
        zh: 模板是 `web:v2`，Pod 仍运行 `web:v1`。某个 Pod 的容器崩溃了。它恢复时用的是哪个镜像？
        ko: 템플릿은 `web:v2`이고 파드는 아직 `web:v1`을 실행합니다. 한 파드의 컨테이너가 크래시하면 어느 이미지로 돌아올까요?
      choices:
        - {text: "`web:v1`", value: "web:v1 web:v1 web:v1"}
        - {text: "`web:v2`", value: "web:v1 web:v1 web:v2"}
      answer: "web:v1 web:v1 web:v1"
      get: pods --sort-by=.spec.containers[0].image -o jsonpath={.items[*].spec.containers[0].image}
    say:
      en: Click a pod's name and press **Crash**, then **Play**. See whether the name changes.
      zh: 点击一个 Pod 的名字，按**使其崩溃**，再按**播放**。看看名字会不会变。
      ko: 파드의 이름을 클릭해 **크래시**를 누른 뒤 **재생**을 누르세요. 이름이 바뀌는지 보세요.
    goals:
      - text: {en: A container has been restarted, zh: 一个容器已重启, ko: 컨테이너 하나가 재시작됨}
        happened: restarted
        atLeast: 1
      - text: {en: Three pods are Ready, zh: 三个 Pod 已就绪, ko: 파드 세 개가 준비됨}
        ready: app=web
        is: 3
    hints:
      - en: Do not use the ×. That deletes the whole pod.
        zh: 不要点 ×，那会删除整个 Pod。
        ko: ×는 누르지 마세요. 파드 전체가 삭제됩니다.
    solution: |
      sim crash $(kubectl get pods -o name | head -1)
      sim run 15s
      kubectl get pods
    values:
      restarts: {restarts: app=web}
    why:
      en: |
        Same pod, same `web:v1`, and the count of restarts is {restarts}. The [kubelet](#kubelet) restarted the container from the pod's own spec. The RC never lost a pod, so it never used the template.

        ```sh
        kubectl describe pods | grep -E 'Image:|Restart Count'
        ```
      zh: |
        同一个 Pod，同样是 `web:v1`，重启次数为 {restarts}。[kubelet](#kubelet) 按 Pod 自己的规约重启了容器。RC 没有少 Pod，所以根本没用到模板。

        ```sh
        kubectl describe pods | grep -E 'Image:|Restart Count'
        ```
      ko: |
        같은 파드, 같은 `web:v1`이고 재시작 횟수는 {restarts}회입니다. [kubelet](#kubelet)이 파드 자신의 명세로 컨테이너를 재시작했습니다. RC는 파드를 잃은 적이 없어 템플릿을 쓰지 않았습니다.

        ```sh
        kubectl describe pods | grep -E 'Image:|Restart Count'
        ```

  - panels: [controller, cluster, terminal]
    follow: replication-controller
    setup: |
      sim controller resume replication-controller
      kubectl delete rc,pods --all --force
      sed s/nginx:1.27/web:v1/ rc.yaml | kubectl apply -f -
      sim settle
      kubectl set image rc/web web=web:v2
      sim settle
      clear
    say:
      en: |
        Get all three pods onto `web:v2`. Never have fewer than two [Ready](#ready). Those still to do are marked **old**, and this lists them too:

        ```sh
        kubectl describe pods | grep -E '^Name:|Image:'
        ```
      zh: |
        让三个 Pod 全部用上 `web:v2`。让[就绪](#ready)的 Pod 始终不少于两个。还没换的 Pod 标着**旧**，也可以用这条命令查看：

        ```sh
        kubectl describe pods | grep -E '^Name:|Image:'
        ```
      ko: |
        파드 세 개를 모두 `web:v2`로 바꾸세요. [준비](#ready)된 파드가 두 개 밑으로 떨어지지 않게 하세요. 남은 파드에는 **이전** 표시가 있고, 이 명령으로도 확인할 수 있습니다.

        ```sh
        kubectl describe pods | grep -E '^Name:|Image:'
        ```
    goals:
      - text: {en: All three pods have `web:v2`, zh: 三个 Pod 都使用 `web:v2`, ko: 파드 세 개가 모두 `web:v2`임}
        get: pods -l app=web --sort-by=.spec.containers[0].image -o jsonpath={.items[*].spec.containers[0].image}
        is: web:v2 web:v2 web:v2
      - text: {en: Three pods are Ready, zh: 三个 Pod 已就绪, ko: 파드 세 개가 준비됨}
        ready: app=web
        is: 3
      - text:
          en: Never fewer than two pods are Ready
          zh: 就绪的 Pod 始终不少于两个
          ko: 준비된 파드가 항상 두 개 이상임
        ready: app=web
        atLeast: 2
        holds: always
    hints:
      - en: Only a new pod comes out of the mould. What makes the controller create one?
        zh: 只有新 Pod 才出自模具。怎样才能让控制器创建一个？
        ko: 틀에서 나오는 것은 새 파드뿐입니다. 어떻게 하면 컨트롤러가 새로 만들까요?
      - en: Press **Play**. Delete an old pod, wait until its replacement is Ready, and repeat.
        zh: 按**播放**。删除一个旧 Pod，等替代者就绪，再重复。
        ko: "**재생**을 누르세요. 옛 파드를 하나 삭제하고 대체 파드가 준비되면 반복하세요."
    solution: |
      kubectl describe pods | grep -E '^Name:|Image:'
      kubectl delete $(kubectl get pods -o name --sort-by=.spec.containers[0].image | head -1) --wait=false
      sim settle
      kubectl delete $(kubectl get pods -o name --sort-by=.spec.containers[0].image | head -1) --wait=false
      sim settle
      kubectl delete $(kubectl get pods -o name --sort-by=.spec.containers[0].image | head -1) --wait=false
      sim settle
    given:
      - text:
          en: The controller made all three pods anew
          zh: 三个 Pod 都由控制器重新创建
          ko: 파드 세 개 모두 컨트롤러가 새로 만듦
        happened: created
        atLeast: 3
    why:
      en: Each pod that went left a gap, and the controller filled it from the new template. You just did a [rollout](#rollout) by hand. A Deployment, later in the course, does it for you.
      zh: 每少一个 Pod 就出现一个缺口，控制器用新模板把它补上。你刚刚手动完成了一次[上线](#rollout)。后面要讲的 Deployment 会替你做这件事。
      ko: 파드가 사라질 때마다 빈자리가 생겼고, 컨트롤러가 새 템플릿으로 채웠습니다. 방금 [롤아웃](#rollout)을 손으로 한 것입니다. 뒤에서 배울 Deployment는 이 일을 대신 해 줍니다.
