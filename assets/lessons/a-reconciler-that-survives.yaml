lesson: 1
id: a-reconciler-that-survives
title: {en: A reconciler that survives, zh: 经得起考验的控制器, ko: 살아남는 컨트롤러}
steps:
  - panels: [controller, cluster]
    setup: |
      kubectl apply -f - <<'END'
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: blogs.example.com}
      spec:
        group: example.com
        scope: Namespaced
        names: {kind: Blog, plural: blogs}
        versions:
          - name: v1
            served: true
            storage: true
            subresources: {status: {}}
            additionalPrinterColumns:
              - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
            schema:
              openAPIV3Schema:
                type: object
                properties:
                  spec:
                    type: object
                    properties:
                      image: {type: string}
                  status: {type: object, x-kubernetes-preserve-unknown-fields: true}
      END
      sim operator load blog.rhai --for=Blog --owns=Pod
      sim settle
      sim watch-delay 4s
    follow: blog-operator
    predict:
      question:
        en: This [operator](#operator) creates a [pod](#pod) for each Blog that has none. Its [cache](#cache) is 4 s behind. You create a Blog, and label it a second later. How many pods does it get?
        zh: 这个 [Operator](#operator) 会为每个还没有 [Pod](#pod) 的 Blog 创建一个。它的[缓存](#cache)落后 4 秒。你创建一个 Blog，一秒后给它加上标签。它会得到几个 Pod？
        ko: 이 [오퍼레이터](#operator)는 [파드](#pod)가 없는 Blog마다 파드를 하나 만듭니다. [캐시](#cache)는 4초 뒤처져 있습니다. Blog를 만들고 1초 뒤에 레이블을 붙입니다. 파드는 몇 개가 생길까요?
      choices: [0, 1, 2]
      answer: 2
      pods: blog=news
    say:
      en: |
        Try it. Then press **Step**, and see what each **Observe** finds.

        ```sh
        kubectl apply -f blog.yaml
        sim run 1s
        kubectl label blog news team=a
        ```
      zh: |
        试一试。然后按**单步**，看看每次**观察**发现了什么。

        ```sh
        kubectl apply -f blog.yaml
        sim run 1s
        kubectl label blog news team=a
        ```
      ko: |
        해 보세요. 그런 다음 **한 단계**를 누르며 매번 **관찰**이 무엇을 찾는지 보세요.

        ```sh
        kubectl apply -f blog.yaml
        sim run 1s
        kubectl label blog news team=a
        ```
    goals:
      - text: {en: The operator has reconciled twice, zh: Operator 已调谐两次, ko: 오퍼레이터가 두 번 조정함}
        happened: reconciled
        by: blog-operator
        atLeast: 2
    hints:
      - en: The two events are on the wire. **Step** skips ahead to each.
        zh: 两个事件正在路上。**单步**会直接跳到它们到达的时刻。
        ko: 이벤트 두 개가 오는 중입니다. **한 단계**를 누르면 각각이 도착하는 때로 건너뜁니다.
    solution: |
      kubectl apply -f blog.yaml
      sim run 1s
      kubectl label blog news team=a
      sim run 4s
    why:
      en: The label woke it before its cache showed the first pod, so it counted none again. Every real operator reads such a cache. It is usually milliseconds behind, which makes this bug rare, and hard to find.
      zh: 缓存还没显示出第一个 Pod，标签就把它唤醒了，于是它又数到零个。真实的 Operator 读的都是这样的缓存。缓存通常只落后几毫秒，所以这个 bug 很少出现，也很难查。
      ko: 캐시에 첫 파드가 나타나기도 전에 레이블이 오퍼레이터를 깨웠고, 오퍼레이터는 또다시 0개를 셌습니다. 실제 오퍼레이터도 모두 이런 캐시를 읽습니다. 보통은 몇 밀리초만 뒤처지므로 이 버그는 드물고 찾기 어렵습니다.

  - panels: [editor, terminal, cluster]
    setup: |
      sim watch-delay 0
      kubectl delete blog news
      sim settle
      kubectl apply -f blog.yaml
      sim settle
    open: blog.rhai
    follow: blog-operator
    say:
      en: |
        A test can find it for you. Run it, and read what it says. Then give the pod the fixed `name: req.name` in place of its `generateName`, press **Apply**, and test again.

        ```sh
        sim operator test
        ```
      zh: |
        测试可以替你找到它。运行测试并阅读结果。然后把 Pod 的 `generateName` 换成固定的 `name: req.name`，按**应用**，再测一次。

        ```sh
        sim operator test
        ```
      ko: |
        테스트가 대신 찾아 줍니다. 실행하고 결과를 읽어 보세요. 그런 다음 파드의 `generateName`을 고정된 `name: req.name`으로 바꾸고 **적용**을 누른 뒤 다시 테스트하세요.

        ```sh
        sim operator test
        ```
    goals:
      - text: {en: "The operator passes the test, with one pod for its Blog", zh: Operator 通过测试，且 Blog 有一个 Pod, ko: Blog의 파드가 하나인 채로 오퍼레이터가 테스트를 통과함}
        all:
          - {printed: converged in all 24 runs, atLeast: 1}
          - {printed: "without faults: 1.", atLeast: 1}
    hints:
      - en: "Line 9 should read `name: req.name,`"
        zh: "第 9 行应当是 `name: req.name,`"
        ko: "9번째 줄은 `name: req.name,`이어야 합니다."
    solution: |
      sim operator test
      sed -i 's/generateName: .*/name: req.name,/' blog.rhai
      sim operator load blog.rhai
      sim operator test
    why:
      en: The cache is as stale as ever, and the script may still ask twice. Now the [API server](#api-server) refuses the second pod with AlreadyExists, and the script catches that. The pass has become [idempotent](#idempotent).
      zh: 缓存依旧会过时，脚本也仍可能请求两次。但现在 [API 服务器](#api-server)会以 AlreadyExists 拒绝第二个 Pod，脚本则捕获这个错误。这一轮调谐变得[幂等](#idempotent)了。
      ko: 캐시는 여전히 낡을 수 있고 스크립트도 두 번 요청할 수 있습니다. 하지만 이제 [API 서버](#api-server)가 두 번째 파드를 AlreadyExists로 거부하고, 스크립트는 그 오류를 잡습니다. 조정이 [멱등](#idempotent)해진 것입니다.

  - panels: [editor, terminal, cluster]
    open: blog.rhai
    follow: blog-operator
    say:
      en: |
        Nobody can tell yet whether the Blog works. Remove the `//` before `report`, which sets a [condition](#condition), and press **Apply**. Then wait for it.

        ```sh
        kubectl wait blog/news --for=condition=Ready
        ```
      zh: |
        现在还没人知道 Blog 是否正常。去掉 `report` 前面的 `//`，它会设置一个[状况](#condition)。按**应用**，然后等待这个状况。

        ```sh
        kubectl wait blog/news --for=condition=Ready
        ```
      ko: |
        아직은 Blog가 잘 동작하는지 아무도 알 수 없습니다. [컨디션](#condition)을 설정하는 `report` 앞의 `//`를 지우고 **적용**을 누르세요. 그런 다음 그 컨디션을 기다리세요.

        ```sh
        kubectl wait blog/news --for=condition=Ready
        ```
    goals:
      - text: {en: The Blog says that it is Ready, zh: Blog 报告自己已就绪, ko: Blog가 준비되었다고 알림}
        get: blog news -o 'jsonpath={.status.conditions[?(@.type=="Ready")].status}'
        is: "True"
    hints:
      - en: It is the last line of `reconcile`.
        zh: 它是 `reconcile` 的最后一行。
        ko: "`reconcile`의 마지막 줄입니다."
    solution: |
      sed -i 's|// report|report|' blog.rhai
      sim operator load blog.rhai
      kubectl wait blog/news --for=condition=Ready
    why:
      en: A condition says what holds, why and since when, in a form that every tool reads. Its time moves only when its status does. So a pass with no news writes nothing, and the operator does not wake itself again and again.
      zh: 状况以所有工具都能读懂的形式说明什么成立、为什么、从何时起。它的时间只在状态改变时才更新。所以没有新情况的一轮调谐什么也不写，Operator 也就不会一次次唤醒自己。
      ko: 컨디션은 무엇이 성립하는지, 왜, 언제부터인지를 모든 도구가 읽을 수 있는 형식으로 알립니다. 시각은 상태가 바뀔 때만 움직입니다. 그래서 새 소식이 없는 조정은 아무것도 쓰지 않고, 오퍼레이터가 자신을 거듭 깨우지도 않습니다.

  - panels: [controller, cluster]
    setup: |
      sim settle
      sim controller pause blog
      kubectl delete pods -l blog=news
      sim settle
      sim controller resume blog
      sim step 2
    follow: blog-operator
    predict:
      question:
        en: The pod is lost. The operator has read the Blog, and is about to create a pod and write the status. Just then you label the Blog. What becomes of that status write?
        zh: Pod 丢了。Operator 已读取 Blog，正要创建 Pod 并写入状态。就在这时你给 Blog 加了标签。那次状态写入会怎样？
        ko: 파드가 사라졌습니다. 오퍼레이터는 Blog를 읽었고, 이제 파드를 만들고 상태를 쓰려는 참입니다. 바로 그때 여러분이 Blog에 레이블을 붙입니다. 그 상태 쓰기는 어떻게 될까요?
      choices:
        - text: {en: It is refused, zh: 被拒绝, ko: 거부됩니다}
          value: 1
          atLeast: 1
        - text: {en: It goes through, zh: 成功写入, ko: 그대로 쓰입니다}
          value: 0
        - text: {en: It wipes out your label, zh: 会抹掉你的标签, ko: 레이블을 지워 버립니다}
          value: wiped
      answer: 1
      happened: refused
      by: blog-operator
    say:
      en: |
        Get in first. Then press **Step** to see it act, and **Play** to let it recover.

        ```sh
        kubectl label blog news team=b --overwrite
        ```
      zh: |
        抢先一步。然后按**单步**看它执行，再按**播放**让它恢复。

        ```sh
        kubectl label blog news team=b --overwrite
        ```
      ko: |
        먼저 끼어드세요. 그런 다음 **한 단계**를 눌러 실행을 보고, **재생**을 눌러 회복하게 두세요.

        ```sh
        kubectl label blog news team=b --overwrite
        ```
    goals:
      - text: {en: The Blog has `team=b`, zh: Blog 带有 `team=b`, ko: Blog에 `team=b`가 있음}
        get: blog news -o jsonpath={.metadata.labels.team}
        is: b
      - text: {en: Its one pod is Ready again, zh: 它唯一的 Pod 再次就绪, ko: 하나뿐인 파드가 다시 준비됨}
        ready: blog=news
        is: 1
    hints:
      - en: Run the command before you press **Step**. If it has acted already, press **Back**.
        zh: 先运行命令，再按**单步**。如果它已经执行了，就按**后退**。
        ko: "**한 단계**를 누르기 전에 명령을 실행하세요. 이미 실행했다면 **뒤로**를 누르세요."
    solution: |
      kubectl label blog news team=b --overwrite
      sim settle
    why:
      en: An update carries the `resourceVersion` that was read. Yours had replaced it, so the answer was 409 Conflict. The pod was created and the status was not. That is safe, since the next pass starts afresh from what it finds. Let a Conflict fail the pass.
      zh: 更新会带上读取时的 `resourceVersion`。你的修改已经换掉了它，所以得到的是 409 Conflict。Pod 创建了，状态却没写成。这没有关系，因为下一轮会根据看到的现状重新开始。遇到 Conflict，让这一轮失败就好。
      ko: 업데이트에는 읽을 때의 `resourceVersion`이 실립니다. 여러분의 변경이 그 버전을 바꿔 놓았으므로 답은 409 Conflict였습니다. 파드는 만들어졌고 상태는 쓰이지 않았습니다. 다음 조정이 눈앞의 상황에서 새로 시작하므로 안전합니다. Conflict가 나면 그 조정은 실패하게 두세요.

  - panels: [editor]
    open: blog.go
    say:
      en: |
        Here is the same reconciler for a real cluster. Switch between **Rhai**, **Go** and **Rust** under the text, and find the three habits in each:

        - a fixed name, with AlreadyExists caught;
        - a condition, written only when it changes;
        - a Conflict that is returned, and so retried.
      zh: |
        这是同一个控制器在真实集群中的写法。用代码下方的按钮在 **Rhai**、**Go** 和 **Rust** 之间切换，在每一份中找出这三个习惯：

        - 固定的名字，并捕获 AlreadyExists；
        - 只在变化时才写入的状况；
        - 直接返回、从而得到重试的 Conflict。
      ko: |
        같은 컨트롤러를 실제 클러스터용으로 쓴 코드입니다. 코드 아래에서 **Rhai**, **Go**, **Rust**를 오가며 세 가지 습관을 찾아보세요.

        - 고정된 이름, 그리고 AlreadyExists 잡기
        - 바뀔 때만 쓰는 컨디션
        - 그대로 반환해서 재시도되는 Conflict

files:
  blog.yaml: |
    apiVersion: example.com/v1
    kind: Blog
    metadata:
      name: news
    spec:
      image: web:v1
  blog.rhai: |
    fn reconcile(req) {
      let blog = get("Blog", req.name);
      if blog == () { return; }

      let pods = list("Pod", #{blog: req.name});
      if pods.is_empty() {
        let pod = new_pod(blog);
        pod.metadata = #{
          generateName: `${req.name}-`,
          namespace: req.namespace,
          labels: #{blog: req.name},
        };
        pod.set_controller_reference(blog);
        try { create(pod); } catch (e) {
          if e.reason != "AlreadyExists" { throw e; }
        }
      }
      // report(blog, pods.some(|p| is_ready(p)));
    }

    fn report(blog, up) {
      let changed = blog.set_condition(#{
        type: "Ready",
        status: if up { "True" } else { "False" },
        reason: if up { "Up" } else { "Down" },
      });
      if changed { update_status(blog); }
    }

    fn new_pod(blog) {
      let web = #{name: "web", image: blog.spec.image};
      let spec = #{containers: [web]};
      #{apiVersion: "v1", kind: "Pod", spec: spec}
    }
  blog.go: |
    // The finished blog.rhai, with controller-runtime.
    // The imports and the Blog type are left out.
    package controller

    func (r *BlogReconciler) Reconcile(
      ctx context.Context, req ctrl.Request,
    ) (ctrl.Result, error) {
      var blog examplev1.Blog
      err := r.Get(ctx, req.NamespacedName, &blog)
      if err != nil {
        return ctrl.Result{}, client.IgnoreNotFound(err)
      }

      var pod corev1.Pod
      err = r.Get(ctx, req.NamespacedName, &pod)
      if apierrors.IsNotFound(err) {
        err = r.createPod(ctx, &blog)
      }
      if client.IgnoreAlreadyExists(err) != nil {
        return ctrl.Result{}, err
      }

      ready := metav1.Condition{
        Type: "Ready", Status: "False", Reason: "Down",
      }
      for _, c := range pod.Status.Conditions {
        if c.Type == corev1.PodReady && c.Status == "True" {
          ready.Status, ready.Reason = "True", "Up"
        }
      }
      if !meta.SetStatusCondition(&blog.Status.Conditions, ready) {
        return ctrl.Result{}, nil
      }
      // A Conflict is returned, and retried.
      return ctrl.Result{}, r.Status().Update(ctx, &blog)
    }

    func (r *BlogReconciler) createPod(
      ctx context.Context, blog *examplev1.Blog,
    ) error {
      pod := &corev1.Pod{}
      pod.Name, pod.Namespace = blog.Name, blog.Namespace
      pod.Labels = map[string]string{"blog": blog.Name}
      pod.Spec.Containers = []corev1.Container{
        {Name: "web", Image: blog.Spec.Image},
      }
      err := ctrl.SetControllerReference(blog, pod, r.Scheme)
      if err != nil {
        return err
      }
      return r.Create(ctx, pod)
    }

    func (r *BlogReconciler) SetupWithManager(mgr ctrl.Manager) error {
      return ctrl.NewControllerManagedBy(mgr).
        For(&examplev1.Blog{}).
        Owns(&corev1.Pod{}).
        Complete(r)
    }
  blog.rs: |
    // The finished blog.rhai, with kube-rs.
    use std::{sync::Arc, time::Duration};

    use futures::StreamExt;
    use k8s_openapi::api::core::v1::*;
    use k8s_openapi::apimachinery::pkg::apis::meta::v1::{
      Condition, Time,
    };
    use k8s_openapi::chrono::Utc;
    use kube::runtime::{Controller, controller::Action};
    use kube::{
      Api, Client, CustomResource, Error, Resource, ResourceExt,
    };

    async fn reconcile(
      blog: Arc<Blog>,
      client: Arc<Client>,
    ) -> kube::Result<Action> {
      let namespace = blog.namespace().unwrap_or_default();
      let pods =
        Api::<Pod>::namespaced((*client).clone(), &namespace);
      let pod = pods.get_opt(&blog.name_any()).await?;
      if pod.is_none() {
        match pods
          .create(&Default::default(), &new_pod(&blog))
          .await
        {
          Err(Error::Api(e)) if e.reason == "AlreadyExists" => {}
          other => drop(other?),
        }
      }

      let up = pod.as_ref().is_some_and(is_ready);
      let mut blog = (*blog).clone();
      if set_ready(&mut blog, up) {
        // A Conflict is returned, and retried.
        let body =
          serde_json::to_vec(&blog).map_err(Error::SerdeError)?;
        Api::<Blog>::namespaced((*client).clone(), &namespace)
          .replace_status(
            &blog.name_any(),
            &Default::default(),
            body,
          )
          .await?;
      }
      Ok(Action::await_change())
    }

    // The time moves only when the status does.
    fn set_ready(blog: &mut Blog, up: bool) -> bool {
      let (status, reason) =
        if up { ("True", "Up") } else { ("False", "Down") };
      let conditions =
        &mut blog.status.get_or_insert_default().conditions;
      if conditions
        .iter()
        .any(|it| it.type_ == "Ready" && it.status == status)
      {
        return false;
      }
      conditions.retain(|it| it.type_ != "Ready");
      conditions.push(Condition {
        type_: "Ready".into(),
        status: status.into(),
        reason: reason.into(),
        message: String::new(),
        last_transition_time: Time(Utc::now()),
        observed_generation: None,
      });
      true
    }

    fn is_ready(pod: &Pod) -> bool {
      let mut all = pod
        .status
        .iter()
        .flat_map(|it| it.conditions.iter().flatten());
      all.any(|it| it.type_ == "Ready" && it.status == "True")
    }

    fn new_pod(blog: &Blog) -> Pod {
      let main = Container {
        name: "web".into(),
        image: Some(blog.spec.image.clone()),
        ..Container::default()
      };
      let mut pod = Pod::default();
      pod.metadata.name = Some(blog.name_any());
      pod.labels_mut().insert("blog".into(), blog.name_any());
      pod
        .owner_references_mut()
        .extend(blog.controller_owner_ref(&()));
      pod.spec.get_or_insert_default().containers = vec![main];
      pod
    }

    #[tokio::main]
    async fn main() -> kube::Result<()> {
      let client = Client::try_default().await?;
      let retry =
        |_, _: &_, _| Action::requeue(Duration::from_secs(5));
      Controller::new(
        Api::<Blog>::all(client.clone()),
        Default::default(),
      )
      .owns(Api::<Pod>::all(client.clone()), Default::default())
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
    #[kube(kind = "Blog", status = "BlogStatus")]
    struct BlogSpec {
      image: String,
    }

    #[derive(Clone, Debug, Default)]
    #[derive(
      serde::Serialize,
      serde::Deserialize,
      schemars::JsonSchema
    )]
    struct BlogStatus {
      conditions: Vec<Condition>,
    }
