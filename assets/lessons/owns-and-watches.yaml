lesson: 1
id: owns-and-watches
title:
  en: Owns and Watches
  zh: Owns 与 Watches
  ko: Owns와 Watches
steps:
  - panels: [controller, cluster]
    setup: |
      kubectl apply -f tracker-crd.yaml
      kubectl apply -f tracker.yaml
      sim operator load tracker.rhai --for=Tracker --owns=Pod
      sim settle
    follow: tracker-operator
    predict:
      question:
        en: |
          An [operator](#operator) is wired with `For(Tracker)` and `Owns(Pod)`. Its script creates a plain
          [pod](#pod) for each Tracker that lacks one. You delete that pod. Does it come back?
        zh: 一个 [Operator](#operator) 的连线是 `For(Tracker)` 和 `Owns(Pod)`。它的脚本会为每个缺少 [Pod](#pod) 的 Tracker 创建一个普通的 Pod。你删除了这个 Pod。它会回来吗？
        ko: "[오퍼레이터](#operator)가 `For(Tracker)`와 `Owns(Pod)`로 연결되어 있습니다. 스크립트는 [파드](#pod)가 없는 Tracker마다 평범한 파드를 하나 만듭니다. 그 파드를 삭제합니다. 다시 생길까요?"
      choices:
        - text: {en: "Yes", zh: 会, ko: 예}
          value: 1
        - text: {en: "No", zh: 不会, ko: 아니요}
          value: 0
      answer: 0
      pods: ""
    say:
      en: Each wire from the API server is a [watch](#watch), and its gate decides which events wake the [controller](#controller). Delete `gps-pod` with its ×, and look at the `Owns Pod` gate. Then press **Play**.
      zh: 从 API 服务器引出的每根导线都是一个[监视](#watch)，线上的闸门决定哪些事件会唤醒[控制器](#controller)。点 × 删除 `gps-pod`，看看 `Owns Pod` 闸门。然后按**播放**。
      ko: API 서버에서 나오는 선은 각각 [워치](#watch)이고, 선 위의 게이트가 어떤 이벤트로 [컨트롤러](#controller)를 깨울지 정합니다. ×로 `gps-pod`를 삭제하고 `Owns Pod` 게이트를 보세요. 그런 다음 **재생**을 누르세요.
    goals:
      - text: {en: No pod is left, zh: 一个 Pod 也不剩, ko: 파드가 남아 있지 않음}
        count: pods
        is: 0
    hints:
      - en: Look at which row the pod is in. A gate shows ✕ when it drops an event.
        zh: 看看这个 Pod 在哪一行。闸门丢弃事件时会显示 ✕。
        ko: 파드가 어느 행에 있는지 보세요. 게이트는 이벤트를 버릴 때 ✕를 표시합니다.
    solution: |
      kubectl delete pod gps-pod --wait=false
      sim settle
    why:
      en: "`Owns` does not make anything owned. It watches pods, and [queues](#queue) the Tracker that a pod names as its controlling [owner](#owner). This pod named none, so the gate dropped its events (✕) and the script never ran."
      zh: "`Owns` 并不会建立属主关系。它只是监视 Pod，并把 Pod 声明为控制者[属主](#owner)的那个 Tracker 放进[队列](#queue)。这个 Pod 没有声明属主，所以它的事件被闸门丢弃（✕），脚本根本没有运行。"
      ko: "`Owns`는 소유 관계를 만들지 않습니다. 파드를 지켜보다가, 파드가 자신을 제어하는 [소유자](#owner)로 적어 둔 Tracker를 [큐](#queue)에 넣을 뿐입니다. 이 파드에는 소유자가 없어서 게이트가 이벤트를 버렸고(✕) 스크립트는 실행되지 않았습니다."

  - panels: [editor, controller]
    setup: |
      sim operator wire tracker --owns=Pod
      sim settle
      kubectl delete pod gps-pod --ignore-not-found
      sim settle
    open: tracker.rhai
    follow: tracker-operator
    say:
      en: |
        Setting the owner is your job. Remove the `//` before `pod.set_controller_reference`, then press **Apply** and **Play**.

        The restart alone brings the pod back. For the real test, let the loop come to rest, delete the pod once more, and watch the `Owns Pod` gate. Then **Play** again.

        ```sh
        kubectl delete pod gps-pod --wait=false --ignore-not-found
        ```
      zh: |
        设置属主是你的责任。删掉 `pod.set_controller_reference` 前面的 `//`，然后按**应用**和**播放**。

        仅仅重启就会让 Pod 回来。真正的检验是：等循环停下来，再删除它一次，观察 `Owns Pod` 闸门。然后再按**播放**。

        ```sh
        kubectl delete pod gps-pod --wait=false --ignore-not-found
        ```
      ko: |
        소유자 설정은 여러분의 몫입니다. `pod.set_controller_reference` 앞의 `//`를 지우고 **적용**과 **재생**을 누르세요.

        재시작만으로도 파드는 돌아옵니다. 제대로 확인하려면 루프가 멈춘 다음 한 번 더 삭제한 뒤 `Owns Pod` 게이트를 보세요. 그런 다음 다시 **재생**하세요.

        ```sh
        kubectl delete pod gps-pod --wait=false --ignore-not-found
        ```
    goals:
      - text: {en: "`gps` owns `gps-pod`", zh: "`gps` 是 `gps-pod` 的属主", ko: "`gps`가 `gps-pod`를 소유함"}
        get: pod gps-pod -o jsonpath={.metadata.ownerReferences[0].name}
        is: gps
      - text: {en: The operator has created a pod twice, zh: Operator 已两次创建 Pod, ko: 오퍼레이터가 파드를 두 번 만듦}
        happened: created
        by: tracker-operator
        atLeast: 2
      - text: {en: A pod is Ready, zh: 一个 Pod 已就绪, ko: 파드 하나가 준비됨}
        ready: ""
        atLeast: 1
    hints:
      - en: The `//` is on line 16. Run the command only after the operator has created the pod once.
        zh: "`//` 在第 16 行。等 Operator 创建过一次 Pod 之后再运行命令。"
        ko: "`//`는 16번째 줄에 있습니다. 오퍼레이터가 파드를 한 번 만든 뒤에 명령을 실행하세요."
    solution: |
      sed -i 's|// pod.set_controller|pod.set_controller|' tracker.rhai
      sim operator load tracker.rhai
      sim controller restart tracker
      sim settle
      kubectl delete pod gps-pod --wait=false
      sim settle
    why:
      en: "An event about `gps-pod` now passes the gate and queues its owner, `gps`. It takes both halves: the reference and the watch. `Owns` is short for `Watches` with `EnqueueRequestForOwner`, for the controlling owner only. **Go** and **Rust**, under the script, need both too."
      zh: 现在，关于 `gps-pod` 的事件会通过闸门，把它的属主 `gps` 放进队列。属主引用和监视缺一不可。`Owns` 是 `Watches` 加 `EnqueueRequestForOwner` 的简写，且只针对作为控制者的属主。脚本下方的 **Go** 和 **Rust** 同样两者都需要。
      ko: 이제 `gps-pod`의 이벤트는 게이트를 통과해 소유자인 `gps`를 큐에 넣습니다. 참조와 워치가 모두 있어야 합니다. `Owns`는 `Watches`에 `EnqueueRequestForOwner`를 쓴 것의 줄임이며, 제어하는 소유자에만 적용됩니다. 스크립트 아래의 **Go**와 **Rust**에도 둘 다 필요합니다.

  - panels: [controller, cluster]
    setup: |
      sim operator remove tracker
      kubectl delete crd trackers.example.com --ignore-not-found
      kubectl apply -f site-crd.yaml
      kubectl apply -f site.yaml
      sim operator load site.rhai --for=Site --watches=ConfigMap:object
      sim settle
    follow: site-operator
    predict:
      question:
        en: |
          The Sites `blog` and `docs` copy their colour, blue, from the ConfigMap `colours`. Their operator
          watches ConfigMaps with `EnqueueRequestForObject`. You change the ConfigMap to red. What colour are
          the Sites?
        zh: Site `blog` 和 `docs` 从 ConfigMap `colours` 复制颜色，目前是蓝色。它们的 Operator 用 `EnqueueRequestForObject` 监视 ConfigMap。你把 ConfigMap 改成红色。两个 Site 是什么颜色？
        ko: Site `blog`와 `docs`는 ConfigMap `colours`에서 파란색을 복사해 옵니다. 오퍼레이터는 `EnqueueRequestForObject`로 ConfigMap을 지켜봅니다. ConfigMap을 빨간색으로 바꿉니다. Site는 무슨 색일까요?
      choices:
        - text: {en: Both red, zh: 都是红色, ko: 둘 다 빨간색}
          value: red red
        - text: {en: Both blue, zh: 都是蓝色, ko: 둘 다 파란색}
          value: blue blue
      answer: blue blue
      get: sites -o jsonpath={.items[*].status.colour}
    say:
      en: |
        Change the colour, and see the `Watches ConfigMap` gate light up. Then press **Step**, and read which name the request carries to **Observe**.

        ```sh
        kubectl patch configmap colours -p '{"data":{"colour":"red"}}'
        ```
      zh: |
        修改颜色，看 `Watches ConfigMap` 闸门亮起。然后按**单步**，看看请求带到**观察**的是哪个名字。

        ```sh
        kubectl patch configmap colours -p '{"data":{"colour":"red"}}'
        ```
      ko: |
        색을 바꾸고 `Watches ConfigMap` 게이트에 불이 들어오는 것을 보세요. 그런 다음 **한 단계**를 누르며 요청이 어떤 이름을 **관찰**로 가져오는지 읽어 보세요.

        ```sh
        kubectl patch configmap colours -p '{"data":{"colour":"red"}}'
        ```
    goals:
      - text: {en: The ConfigMap says `red`, zh: ConfigMap 中是 `red`, ko: ConfigMap의 색이 `red`임}
        get: configmap colours -o jsonpath={.data.colour}
        is: red
      - text: {en: The operator has reconciled once, zh: Operator 已调谐一次, ko: 오퍼레이터가 한 번 조정함}
        happened: reconciled
        by: site-operator
        atLeast: 1
      - text: {en: Both Sites are `blue`, zh: 两个 Site 都是 `blue`, ko: 두 Site가 모두 `blue`임}
        get: sites -o jsonpath={.items[*].status.colour}
        is: blue blue
    hints:
      - en: One reconcile takes three presses. Click **Observe** to read the whole pass.
        zh: 一次调谐要按三下。点击**观察**可以查看完整的一轮。
        ko: 조정 한 번에 세 번 누릅니다. **관찰**을 클릭하면 한 바퀴 전체를 읽을 수 있습니다.
    solution: |
      kubectl patch configmap colours -p '{"data":{"colour":"red"}}'
      sim settle
    why:
      en: |
        Still blue. This handler queues the changed object's own name, so the script looked for a Site called
        `colours` and found none. It is the right handler for the kind you [reconcile](#reconcile), which is
        why `For` uses it.
      zh: 仍然是蓝色。这个处理器放进队列的是变化对象自己的名字，于是脚本去找名为 `colours` 的 Site，却没有找到。它适用于你所[调谐](#reconcile)的那个类别，所以 `For` 用的就是它。
      ko: 여전히 파란색입니다. 이 핸들러는 바뀐 오브젝트 자신의 이름을 큐에 넣으므로, 스크립트는 `colours`라는 Site를 찾다가 찾지 못했습니다. 직접 [조정](#reconcile)하는 종류에 알맞은 핸들러여서 `For`가 이것을 씁니다.

  - panels: [editor, controller, routing]
    setup: |
      sim operator unwire site --watches=ConfigMap:map
      sim settle
    open: site.rhai
    follow: site-operator
    say:
      en: |
        No Site owns the shared ConfigMap, so `map_func` has to say who cares. In **Wiring**, untick the handler under ConfigMap, and tick `EnqueueRequestsFromMapFunc` instead. Press **Play**.

        Once the loop rests, press **Pause** and try another colour. **Step** shows each name that comes through the gate.

        ```sh
        kubectl patch configmap colours -p '{"data":{"colour":"green"}}'
        ```
      zh: |
        没有哪个 Site 拥有这个共享的 ConfigMap，所以要由 `map_func` 指出谁关心它。在**连线**的 ConfigMap 一列，取消原来的勾选，改选 `EnqueueRequestsFromMapFunc`。按**播放**。

        等循环停下来，按**暂停**，换一种颜色试试。**单步**会逐个显示通过闸门的名字。

        ```sh
        kubectl patch configmap colours -p '{"data":{"colour":"green"}}'
        ```
      ko: |
        공유 ConfigMap을 소유한 Site는 없으므로, 누가 관심이 있는지 `map_func`가 알려 줘야 합니다. **연결** 탭의 ConfigMap 열에서 기존 체크를 풀고 `EnqueueRequestsFromMapFunc`를 선택하세요. **재생**을 누르세요.

        루프가 멈추면 **일시정지**를 누르고 다른 색으로 시험하세요. **한 단계**를 누르면 게이트를 통과한 이름이 하나씩 보입니다.

        ```sh
        kubectl patch configmap colours -p '{"data":{"colour":"green"}}'
        ```
    goals:
      - text:
          en: ConfigMaps are wired to the map handler
          zh: ConfigMap 已连接到 map 处理器
          ko: ConfigMap이 map 핸들러에 연결됨
        ran: "--watches=ConfigMap:map"
        atLeast: 1
      - text: {en: Both Sites are `green`, zh: 两个 Site 都是 `green`, ko: 두 Site가 모두 `green`임}
        get: sites -o jsonpath={.items[*].status.colour}
        is: green green
      - text:
          en: A change of colour has reached both Sites through the gate
          zh: 一次颜色变化经过闸门到达了两个 Site
          ko: 색 변경이 게이트를 지나 두 Site에 모두 전달됨
        happened: notified
        by: site-operator
        atLeast: 2
    hints:
      - en: |
          Or wire it by command:

          ```sh
          sim operator wire site --watches=ConfigMap:map
          ```
        zh: |
          也可以用命令连接：

          ```sh
          sim operator wire site --watches=ConfigMap:map
          ```
        ko: |
          명령으로도 연결할 수 있습니다.

          ```sh
          sim operator wire site --watches=ConfigMap:map
          ```
    solution: |
      sim operator unwire site --watches=ConfigMap:object
      sim operator wire site --watches=ConfigMap:map
      sim settle
      kubectl patch configmap colours -p '{"data":{"colour":"green"}}'
      sim settle
    why:
      en: |
        One event queued two names, `blog` and `docs`. Every handler answers the same question: whose name
        goes in the queue? The object itself for your own kind, its owner for what you create, and a map
        function for what you only read.
      zh: 一个事件把 `blog` 和 `docs` 两个名字放进了队列。每种处理器回答的都是同一个问题：该把谁的名字放进队列？你自己的类别用对象本身，你创建的对象用属主，你只读取的对象用映射函数。
      ko: 이벤트 하나가 `blog`와 `docs` 두 이름을 큐에 넣었습니다. 모든 핸들러는 같은 질문에 답합니다. 누구의 이름을 큐에 넣을 것인가? 자신의 종류에는 오브젝트 자체를, 직접 만드는 것에는 소유자를, 읽기만 하는 것에는 맵 함수를 씁니다.

files:
  tracker.go: |
    // tracker.rhai with its owner, in controller-runtime.
    // The imports and the Tracker type are left out.
    package controller

    func (r *TrackerReconciler) SetupWithManager(mgr ctrl.Manager) error {
      return ctrl.NewControllerManagedBy(mgr).
        For(&examplev1.Tracker{}).
        Owns(&corev1.Pod{}). // This only watches.
        Complete(r)
    }

    func (r *TrackerReconciler) Reconcile(
      ctx context.Context, req ctrl.Request,
    ) (ctrl.Result, error) {
      var owner examplev1.Tracker
      err := r.Get(ctx, req.NamespacedName, &owner)
      if err != nil {
        return ctrl.Result{}, client.IgnoreNotFound(err)
      }

      pod := &corev1.Pod{}
      pod.Name, pod.Namespace = req.Name+"-pod", req.Namespace
      _, err = ctrl.CreateOrUpdate(ctx, r.Client, pod, func() error {
        if pod.UID == "" {
          pod.Spec.Containers = []corev1.Container{
            {Name: "main", Image: owner.Spec.Image},
          }
        }
        // This is what makes it owned.
        return ctrl.SetControllerReference(&owner, pod, r.Scheme)
      })
      return ctrl.Result{}, err
    }
  tracker.rs: |
    // tracker.rhai with its owner, in kube-rs.
    use std::{sync::Arc, time::Duration};

    use futures::StreamExt;
    use k8s_openapi::api::core::v1::*;
    use kube::runtime::{Controller, controller::Action};
    use kube::{
      Api, Client, CustomResource, Resource, ResourceExt,
    };

    #[tokio::main]
    async fn main() -> kube::Result<()> {
      let client = Client::try_default().await?;
      let retry =
        |_, _: &_, _| Action::requeue(Duration::from_secs(5));
      Controller::new(
        Api::<Tracker>::all(client.clone()),
        Default::default(),
      )
      // This only watches.
      .owns(Api::<Pod>::all(client.clone()), Default::default())
      .run(reconcile, retry, Arc::new(client))
      .for_each(|_| async {})
      .await;
      Ok(())
    }

    async fn reconcile(
      owner: Arc<Tracker>,
      client: Arc<Client>,
    ) -> kube::Result<Action> {
      let namespace = owner.namespace().unwrap_or_default();
      let api =
        Api::<Pod>::namespaced((*client).clone(), &namespace);
      let name = format!("{}-pod", owner.name_any());
      let mut pod = match api.get_opt(&name).await? {
        Some(pod) => pod,
        None => new_pod(&owner, &name),
      };

      // This is what makes it owned.
      pod.metadata.owner_references =
        owner.controller_owner_ref(&()).map(|it| vec![it]);

      if pod.metadata.uid.is_none() {
        api.create(&Default::default(), &pod).await?;
      } else {
        api.replace(&name, &Default::default(), &pod).await?;
      }
      Ok(Action::await_change())
    }

    fn new_pod(owner: &Tracker, name: &str) -> Pod {
      let main = Container {
        name: "main".into(),
        image: Some(owner.spec.image.clone()),
        ..Container::default()
      };
      let mut pod = Pod::default();
      pod.metadata.name = Some(name.into());
      pod.spec.get_or_insert_default().containers = vec![main];
      pod
    }

    #[derive(CustomResource, Clone, Debug)]
    #[derive(
      serde::Serialize,
      serde::Deserialize,
      schemars::JsonSchema
    )]
    #[kube(group = "example.com", version = "v1", namespaced)]
    #[kube(kind = "Tracker")]
    struct TrackerSpec {
      image: String,
    }
  site.go: |
    // site.rhai, with controller-runtime.
    // The imports and the Site type are left out.
    package controller

    func (r *SiteReconciler) Reconcile(
      ctx context.Context, req ctrl.Request,
    ) (ctrl.Result, error) {
      var site examplev1.Site
      err := r.Get(ctx, req.NamespacedName, &site)
      if err != nil {
        return ctrl.Result{}, client.IgnoreNotFound(err)
      }
      var found corev1.ConfigMapList
      err = r.List(ctx, &found,
        client.InNamespace(req.Namespace),
        client.MatchingLabels{"theme": site.Spec.Theme})
      if err != nil {
        return ctrl.Result{}, err
      }
      site.Status.Colour = ""
      if len(found.Items) > 0 {
        site.Status.Colour = found.Items[0].Data["colour"]
      }
      return ctrl.Result{}, r.Status().Update(ctx, &site)
    }

    // No Site owns the ConfigMap, so this says
    // which Sites care about it.
    func (r *SiteReconciler) mapFunc(
      ctx context.Context, object client.Object,
    ) (requests []ctrl.Request) {
      var sites examplev1.SiteList
      err := r.List(ctx, &sites, client.InNamespace(object.GetNamespace()))
      if err != nil {
        return nil
      }
      for _, site := range sites.Items {
        if site.Spec.Theme == object.GetLabels()["theme"] {
          key := client.ObjectKeyFromObject(&site)
          requests = append(requests, ctrl.Request{NamespacedName: key})
        }
      }
      return requests
    }

    func (r *SiteReconciler) SetupWithManager(mgr ctrl.Manager) error {
      return ctrl.NewControllerManagedBy(mgr).
        For(&examplev1.Site{}).
        Watches(&corev1.ConfigMap{},
          handler.EnqueueRequestsFromMapFunc(r.mapFunc)).
        Complete(r)
    }
  site.rs: |
    // site.rhai, with kube-rs.
    use std::{sync::Arc, time::Duration};

    use futures::StreamExt;
    use k8s_openapi::api::core::v1::ConfigMap;
    use kube::api::{ListParams, Patch};
    use kube::runtime::reflector::{ObjectRef, Store};
    use kube::runtime::{Controller, controller::Action};
    use kube::{Api, Client, CustomResource, ResourceExt};

    async fn reconcile(
      site: Arc<Site>,
      client: Arc<Client>,
    ) -> kube::Result<Action> {
      let namespace = site.namespace().unwrap_or_default();
      let maps =
        Api::<ConfigMap>::namespaced((*client).clone(), &namespace);
      let theme = format!("theme={}", site.spec.theme);
      let found =
        maps.list(&ListParams::default().labels(&theme)).await?;
      let colour = found
        .items
        .first()
        .and_then(|it| it.data.as_ref()?.get("colour"));

      let status = Patch::Merge(
        serde_json::json!({"status": {"colour": colour}}),
      );
      Api::<Site>::namespaced((*client).clone(), &namespace)
        .patch_status(
          &site.name_any(),
          &Default::default(),
          &status,
        )
        .await?;
      Ok(Action::await_change())
    }

    // No Site owns the ConfigMap, so this says
    // which Sites care about it.
    fn map_func(
      map: &ConfigMap,
      sites: &Store<Site>,
    ) -> Vec<ObjectRef<Site>> {
      let theme = map.labels().get("theme");
      sites
        .state()
        .iter()
        .filter(|site| site.namespace() == map.namespace())
        .filter(|site| Some(&site.spec.theme) == theme)
        .map(|site| ObjectRef::from_obj(&**site))
        .collect()
    }

    #[tokio::main]
    async fn main() -> kube::Result<()> {
      let client = Client::try_default().await?;
      let retry =
        |_, _: &_, _| Action::requeue(Duration::from_secs(5));
      let controller = Controller::new(
        Api::<Site>::all(client.clone()),
        Default::default(),
      );
      let sites = controller.store();
      let maps = Api::<ConfigMap>::all(client.clone());
      controller
        .watches(maps, Default::default(), move |map| {
          map_func(&map, &sites)
        })
        .run(reconcile, retry, Arc::new(client))
        .for_each(|_| async {})
        .await;
      Ok(())
    }

    #[derive(CustomResource, Clone, Debug)]
    #[derive(
      serde::Serialize,
      serde::Deserialize,
      schemars::JsonSchema
    )]
    #[kube(group = "example.com", version = "v1", namespaced)]
    #[kube(kind = "Site")]
    struct SiteSpec {
      theme: String,
    }
