lesson: 1
id: thermostat
title: {en: The thermostat, zh: 恒温器, ko: 온도 조절기}
steps:
  - panels: [controller, cluster]
    follow: thermostat
    setup: |
      kubectl apply -f room-crd.yaml
      kubectl apply -f room.yaml
    say:
      en: |
        This room is at 29°. The dial says 26°: that is the **setpoint**.

        Time is paused. Press **Step** three times, and read each card as it fills.
      zh: |
        房间现在是 29°，旋钮指向 26°：这就是**设定值**。

        时间已暂停。按三次**单步**，每次读一读新填上的卡片。
      ko: |
        방은 29°이고 다이얼은 26°를 가리킵니다. 이 26°가 **설정값**입니다.

        시간은 멈춰 있습니다. **한 단계**를 세 번 누르면서 채워지는 카드를 읽어 보세요.
    goals:
      - text: {en: Compressor switched on, zh: 压缩机开启次数, ko: 압축기를 켠 횟수}
        happened: switched
        atLeast: 1
    hints:
      - en: One press runs one phase. Nothing changes until the third, Act.
        zh: 每按一次只运行一个阶段。到第三个阶段“执行”才会有变化。
        ko: 한 번 누르면 한 단계만 진행됩니다. 세 번째인 실행 단계에서야 변화가 생깁니다.
    solution: |
      sim settle
    why:
      en: "**Observe** what is. **Diff** it against what you want. **Act** on the gap. A loop that does this is a [controller](#controller), and one pass is a [reconcile](#reconcile)."
      zh: "**观察**现状，与期望**比较**，再针对差距**执行**。这样的循环就是[控制器](#controller)，每一轮叫作一次[调谐](#reconcile)。"
      ko: "현재 상태를 **관찰**하고, 원하는 상태와 **비교**하고, 그 차이만큼 **실행**합니다. 이런 루프가 [컨트롤러](#controller)이고, 한 바퀴를 [조정](#reconcile)이라고 합니다."

  - follow: thermostat
    setup: |
      kubectl delete rooms --all
      kubectl apply -f room.yaml
      sim settle
    predict:
      question:
        en: It is 34° outside. The room cools to 26° and the compressor stops. If nobody touches the dial, does it ever start again?
        zh: 室外 34°。房间降到 26° 后压缩机停机。如果没人碰旋钮，它还会再启动吗？
        ko: 바깥은 34°입니다. 방이 26°까지 식으면 압축기가 멈춥니다. 아무도 다이얼을 건드리지 않아도 다시 켜질까요?
      choices:
        - text: {en: "No, the job is done", zh: 不会，任务已经完成, ko: "아니요, 할 일이 끝났습니다"}
          value: 1
        - text: {en: "Yes, by itself", zh: 会，它会自己启动, ko: "예, 스스로 켜집니다"}
          value: 2
      answer: 2
      happened: switched
    say:
      en: Press **Play** and watch the chart. **Skip wait** jumps to the next degree.
      zh: 按**播放**，观察图表。**跳过等待**可以直接跳到下一次温度变化。
      ko: "**재생**을 누르고 차트를 지켜보세요. **대기 건너뛰기**를 누르면 다음 온도 변화로 넘어갑니다."
    goals:
      - text: {en: Compressor switched off or on, zh: 压缩机开关次数, ko: 압축기를 끄거나 켠 횟수}
        happened: switched
        atLeast: 2
    hints:
      - en: Keep going after 26°. Heat is still leaking in.
        zh: 到 26° 之后继续运行。热量还在渗进来。
        ko: 26°가 된 뒤에도 계속 진행하세요. 열은 여전히 들어오고 있습니다.
    solution: |
      sim run 55s
    why:
      en: A setpoint is never finished. The world drifts, the loop sees a gap, and it acts again. Cruise control holds a speed this way, and a keep-warm kettle a temperature. To get something else, you only turn the dial.
      zh: 设定值没有“完成”的时候。现实一偏离，循环就发现差距并再次执行。定速巡航这样保持车速，保温水壶这样保持水温。想要别的结果，只需转动旋钮。
      ko: 설정값에는 끝이 없습니다. 현실이 어긋나면 루프가 차이를 보고 다시 실행합니다. 크루즈 컨트롤은 속도를, 보온 주전자는 온도를 이렇게 유지합니다. 다른 결과를 원하면 다이얼만 돌리면 됩니다.

  - follow: replication-controller
    setup: |
      kubectl delete rooms --all
      kubectl apply -f rc.yaml
      sim settle
    predict:
      question:
        en: Now the room is a Kubernetes cluster, and the dial says 3 [pods](#pod). You delete one. How many are there in the end?
        zh: 现在房间换成了 Kubernetes 集群，旋钮指向 3 个 [Pod](#pod)。你删除其中一个，最后会有几个？
        ko: 이제 방은 쿠버네티스 클러스터이고 다이얼은 [파드](#pod) 3개를 가리킵니다. 하나를 삭제하면 결국 몇 개가 될까요?
      choices: [2, 3, 4]
      answer: 3
      pods: app=web
    say:
      en: Delete a pod with its ×. Then press **Step** until three are [Ready](#ready). The cards are the same three.
      zh: 点 × 删除一个 Pod，然后按**单步**，直到三个 Pod 都[就绪](#ready)。卡片还是那三张。
      ko: ×를 눌러 파드 하나를 삭제하세요. 그런 다음 세 개가 [준비](#ready)될 때까지 **한 단계**를 누르세요. 카드는 아까와 같은 세 장입니다.
    goals:
      - text: {en: Pods created, zh: 已创建的 Pod, ko: 생성된 파드}
        happened: created
        atLeast: 1
      - text: {en: Ready pods, zh: 就绪的 Pod, ko: 준비된 파드}
        ready: app=web
        is: 3
    hints:
      - en: The new pod needs a moment to start. Keep pressing **Step**, or press **Play**.
        zh: 新 Pod 启动需要一点时间。继续按**单步**，或者按**播放**。
        ko: 새 파드가 시작되려면 잠시 걸립니다. **한 단계**를 계속 누르거나 **재생**을 누르세요.
    solution: |
      kubectl delete $(kubectl get pods -o name | head -1) --wait=false
      sim settle
    why:
      en: "Counted 2, wanted 3, made 1: the thermostat's loop, with pods for degrees. Kubernetes is dozens of these loops. GitOps adds one more, whose dial is a Git repository."
      zh: 数到 2 个，期望 3 个，于是创建 1 个：这就是恒温器的循环，只是把温度换成了 Pod。Kubernetes 由几十个这样的循环组成。GitOps 又加了一个，它的旋钮是 Git 仓库。
      ko: 2개를 세었고 3개를 원하므로 1개를 만들었습니다. 온도가 파드로 바뀌었을 뿐 같은 루프입니다. 쿠버네티스는 이런 루프 수십 개로 이루어집니다. GitOps는 Git 저장소를 다이얼로 삼는 루프를 하나 더한 것입니다.

  - follow: replication-controller
    setup: |
      sim controller resume replication-controller
      kubectl apply -f rc.yaml
      sim settle
    say:
      en: Get five pods without creating any yourself.
      zh: 不要自己创建 Pod，让集群里有五个 Pod。
      ko: 파드를 직접 만들지 않고 다섯 개로 늘려 보세요.
    goals:
      - text: {en: The dial, zh: 旋钮, ko: 다이얼}
        get: rc web -o jsonpath={.spec.replicas}
        is: 5
      - text: {en: Ready pods, zh: 就绪的 Pod, ko: 준비된 파드}
        ready: app=web
        is: 5
    hints:
      - en: Press + on the dial twice, then **Play**.
        zh: 按两次旋钮上的 +，再按**播放**。
        ko: 다이얼의 +를 두 번 누른 뒤 **재생**을 누르세요.
    solution: |
      kubectl scale rc web --replicas=5
      sim settle
    why:
      en: You changed one number, and the loop did the rest. In Kubernetes the dial is called `spec`, and the reading is called `status`. You write the first; controllers write the second.
      zh: 你只改了一个数字，其余都由循环完成。在 Kubernetes 里，旋钮叫 `spec`，读数叫 `status`。前者由你来写，后者由控制器来写。
      ko: 숫자 하나만 바꿨고 나머지는 루프가 했습니다. 쿠버네티스에서는 다이얼을 `spec`, 측정값을 `status`라고 합니다. 앞의 것은 사용자가, 뒤의 것은 컨트롤러가 씁니다.
