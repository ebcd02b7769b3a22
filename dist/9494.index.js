export const id=9494,ids=[9494,4869],modules={59494:((S,g,n)=>{n.r(g),n.d(g,{define:()=>ve});var y=n(48179),u=n(82723);const $="github:noflip/noflip#v0";function i({prefix:e,packages:t},...s){const l=t.includes("noflip")?"npx --no-install noflip":`npx --yes ${$}`;return[...e?[`cd ${e}`]:[],...t.length>0?["npm ci"]:[],[l,"ci",...s].join(" ")]}function h(e,t){return t.join(`
${" ".repeat(e)}`)}function r(e,t){return h(e,t.map(s=>`- ${s}`))}function a({shards:e}){return Array.from({length:e},(t,s)=>s+1)}const p={file:".buildkite/pipeline.yml",aside:{file:".buildkite/noflip.yml",advice:"Add a step that runs `buildkite-agent pipeline upload .buildkite/noflip.yml`."},render:e=>`steps:
${e.shards>1?o(e):c(e)}`,advice:({keys:e,branch:t})=>[`Give the agents Node.js and these secrets: ${[...e,"BUILDKITE_API_TOKEN"].join(", ")} (an API token with the read_builds scope).`,`Build pull requests, and add a weekly schedule for ${t}.`]};function c(e){return`  - label: noflip
    key: noflip
    concurrency: 1
    concurrency_group: $BUILDKITE_PIPELINE_SLUG/noflip/$BUILDKITE_BRANCH
    commands:
      ${r(6,i(e))}
    artifact_paths: ${e.prefix}.noflip/ci/*
`}function o(e){const t=`${e.prefix}.noflip/shards/*`;return`  - label: noflip shard
    key: noflip-shard
    parallelism: ${e.shards}
    soft_fail: true # The step that merges the shards has the verdict.
    commands:
      ${r(6,i(e,"--parallel"))}
    artifact_paths: ${t}

  - label: noflip
    key: noflip
    depends_on: noflip-shard
    allow_dependency_failure: true
    commands:
      - buildkite-agent artifact download "${t}" .
      ${r(6,i(e,"--merge"))}
    artifact_paths: ${e.prefix}.noflip/ci/*
`}const d=["OPENAI_API_KEY","ANTHROPIC_API_KEY"],f={file:".github/workflows/noflip.yml",render:e=>`name: noflip
on:
  pull_request:
  merge_group:
  push:
    branches: [${JSON.stringify(e.branch)}]
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:
permissions:
  contents: read
  actions: read
  checks: write
  pull-requests: write
# A push cancels its pull request's earlier run. Any other run is a group of its own, so no baseline is dropped.
concurrency:
  group: noflip-\${{ github.event.pull_request.number || github.run_id }}
  cancel-in-progress: true
jobs:
${e.shards>1?M(e):v(e)}`,advice:({keys:e,branch:t})=>[...e.map(s=>`Add the repository secret ${s}.`),`Make noflip a required check of ${t}.`]};function v(e){return`  noflip:
    runs-on: ubuntu-latest
    steps:
      ${h(6,L(e))}
`}function M(e){return`  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [${a(e).join(", ")}]
    steps:
      ${h(6,L(e,`shard: \${{ matrix.shard }}/${e.shards}`))}
  noflip:
    needs: shard
    if: always() # A required check that is skipped lets the merge through.
    runs-on: ubuntu-latest
    steps:
      ${h(6,x(e,["merge: true"]))}
`}const _=["- uses: actions/checkout@v7","  with:","    persist-credentials: false"];function L(e,...t){const{packages:s,prefix:l,keys:m}=e,O=["- run: npm ci",...l?[`  working-directory: ${l}`]:[]],E=(m.length>0?m:d).map(A=>`    ${A}: \${{ secrets.${A} }}`),j=s.some(A=>A!=="noflip");return[..._,...j?O:[],...x(e,t),"  env:",...E]}function x({prefix:e},t){const s=[...e?[`working-directory: ${e}`]:[],...t];return["- uses: noflip/noflip@v0",...s.length>0?["  with:",...s.map(l=>`    ${l}`)]:[]]}const N={file:".gitlab-ci.yml",aside:{file:".gitlab/noflip.yml",advice:"Add `include: [local: .gitlab/noflip.yml]` to .gitlab-ci.yml."},render:e=>(e.shards>1?`${W(e)}
`:"")+I(e),advice:({keys:e})=>[`Add CI/CD variables, masked and not protected: ${[...e,"NOFLIP_GITLAB_TOKEN"].join(", ")} (a project access token with the api scope).`,'Turn on "Pipelines must succeed", and add a weekly pipeline schedule for the default branch.']};function W(e){return`noflip-shard:
  image: node:24
  parallel: ${e.shards}
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  allow_failure: true # The job that merges the shards has the verdict.
  script:
    ${r(4,i(e,"--parallel"))}
  artifacts:
    when: always
    expire_in: 1 week
    paths: [${e.prefix}.noflip/shards/]
`}function I(e){const t=e.shards>1;return`noflip:
  image: node:24
  ${t?"needs: [noflip-shard]":"resource_group: noflip-$CI_COMMIT_REF_SLUG"}
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH && $NOFLIP_GITLAB_TOKEN
    # Without that token, only a pipeline that passed can supply its baseline.
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
      allow_failure: true
  script:
    ${r(4,i(e,...t?["--merge"]:[]))}
  artifacts:
    when: always # A red job supplies its baseline too.
    expire_in: 90 days
    paths: [${e.prefix}.noflip/ci/]
    reports:
      junit: ${e.prefix}.noflip/ci/junit.xml
`}const C={file:"Jenkinsfile",aside:{file:"noflip.Jenkinsfile",advice:"Make a multibranch project whose script path is noflip.Jenkinsfile, or copy its parts over."},render:e=>`pipeline {
  agent none
  options {
    disableConcurrentBuilds()
    // This project's other branches may copy the baselines.
    copyArtifactPermission('/' + env.JOB_NAME.replaceFirst('[^/]+$', '*'))
  }
  triggers {
    cron(env.BRANCH_NAME == '${e.branch}' ? 'H 5 * * 1' : '')
  }
  stages {
${e.shards>1?P(e):""}${U(e)}  }
}
`,advice:({keys:e})=>["Use a multibranch project with the Copy Artifact and JUnit plugins, on agents that have Node.js.",...e.map(t=>`Add a secret text credential with the id ${t}.`)]};function P(e){const t=H(e,`--shard $SHARD/${e.shards}`),s=[...G(e),"// The stage that merges the shards has the verdict.",...z(e,`sh(script: ${t}, returnStatus: true)`),`stash(name: "shard-\${SHARD}", includes: '${e.prefix}.noflip/shards/*', allowEmpty: true)`];return`    stage('noflip shards') {
      matrix {
        agent any
        axes {
          axis {
            name 'SHARD'
            values '${a(e).join("', '")}'
          }
        }
        stages {
          stage('shard') {
            steps {
              ${h(14,s)}
            }
          }
        }
      }
    }
`}function U(e){const t=`${e.prefix}.noflip`,s=e.shards>1?[...a(e).map(l=>`unstash 'shard-${l}'`),`sh ${H(e,"--merge")}`]:z(e,`sh ${H(e)}`);return`    stage('noflip') {
      agent any
      steps {
        ${h(8,[...G(e),...s])}
      }
      post {
        // A red build supplies its baseline too, and the exit code alone decides the colour.
        always {
          archiveArtifacts(artifacts: '${t}/baselines/*, ${t}/ci/*', allowEmptyArchive: true)
          junit(testResults: '${t}/ci/junit.xml', allowEmptyResults: true, skipMarkingBuildUnstable: true)
        }
      }
    }
`}function G({prefix:e,branch:t}){return[`sh 'rm -rf ${e}.noflip'`,`copyArtifacts(projectName: (env.CHANGE_TARGET ?: '${t}').replace('/', '%2F'),`,`  selector: lastWithArtifacts(), filter: '${e}.noflip/baselines/*', optional: true)`]}function H(e,...t){return`'${i(e,`--base-branch ${e.branch}`,...t).join(" && ")}'`}function z({keys:e},t){return e.length===0?[t]:[`withCredentials(env.CHANGE_FORK ? [] : [${e.map(l=>`string(credentialsId: '${l}', variable: '${l}')`).join(", ")}]) {`,`  ${t}`,"}"]}const Y={github:f,gitlab:N,buildkite:p,jenkins:C};var T=n(73024),w=n(76760),X=n(73136),Z=n(19473),R=n(78766),Q=n(4011);const q=`Sort the customer's message into one of these queues. Reply with the queue's name alone, in lower case.

- refund: refund, money back, charged twice
- shipping: parcel, delivery, tracking
- account: password, log in, email address
- other: anything else
`,ee={model:{},module:{"app.mjs":`// A placeholder that needs no key: it picks the queue by the words in prompt.md.
// Replace its body with a call to your application.
import { readFileSync } from "node:fs";

/** @type {import("noflip").Target} */
export default async function answer({ input }) {
  const prompt = readFileSync(new URL("prompt.md", import.meta.url), "utf8");
  const message = String(input).toLowerCase();
  for (const [, queue, words] of prompt.matchAll(/^- (\\w+): (.+)$/gm)) {
    if (words.split(",").some((word) => message.includes(word.trim()))) return queue;
  }
  return "other";
}
`},command:{"app.py":`# A placeholder that needs no key: it picks the queue by the words in prompt.md.
# Replace answer() with a call to your application. The case is JSON on stdin; stdout is the answer.
import json
import re
import sys
from pathlib import Path


def answer(message):
    prompt = Path(__file__).with_name("prompt.md").read_text(encoding="utf-8")
    for queue, words in re.findall(r"^- (\\w+): (.+)$", prompt, re.MULTILINE):
        if any(word.strip() in message.lower() for word in words.split(",")):
            return queue
    return "other"


print(answer(json.load(sys.stdin.buffer)["input"]))
`}},te=[["charged-twice","I was charged twice for one order.","refund"],["wants-money-back","The lamp came broken and I want my money back.","refund"],["late-parcel","My parcel is a week late. Where is it?","shipping"],["lost-password","I forgot my password.","account"],["job-question","Are you hiring?","other"]];function ne(e,t){const s=te.map(([m,O,E])=>`  - id: ${m}
    input: ${O}
    expected: { queue: ${E} }
`);return{"suite.yaml":`# yaml-language-server: $schema=${t}
version: 1 # Raise it whenever you change the cases or the graders.

target:
  ${se(e).join(`
  `)}

graders:
  right_queue: { type: exact, value: "{{ expected.queue }}", ignore_case: true }

cases:
${s.join("")}`,"prompt.md":q,...ee[e.kind]}}function se(e){return e.kind==="model"?[`model: ${JSON.stringify(e.model)}`,"system: { file: prompt.md }"]:[e.kind==="module"?"module: ./app.mjs":`command: [${process.platform==="win32"?"python":"python3"}, app.py]`,"record: { prompt: { file: prompt.md } } # Stored with each run, so that a report can show its change.","# To test the prompt on a model, put these two lines in place of those:","# model: anthropic:claude-haiku-5-5","# system: { file: prompt.md }"]}const F={files:{},advice:[]},K="suite.schema.json";function oe(e,t,s){const l=[t.suite?ie(e,t.suite,s):F,le(e,s),t.system?ce(e,t.system,t,s):F];return{files:Object.fromEntries(l.flatMap(({files:m})=>Object.entries(m))),advice:l.flatMap(({advice:m})=>m)}}function re(e,t,s){const l=(0,w.resolve)(e,t);try{return(0,T.mkdirSync)((0,w.dirname)(l),{recursive:!0}),(0,T.writeFileSync)(l,s,{flag:"wx"}),!0}catch(m){if((0,Z.$N)(m)==="EEXIST"&&m.syscall==="open")return!1;throw(0,Q.o)(t,m)}}function ie(e,{name:t,target:s},l){const m=`evals/${t}`,O=l.installedSchema??(0,w.resolve)(e,"evals",K),E=Object.entries(ne(s,(0,R.iZ)((0,w.resolve)(e,m),O))),j=Object.fromEntries(E.map(([D,b])=>[`${m}/${D}`,b])),A=[...Object.keys(j),`${m}/suite.yml`].find(D=>(0,T.existsSync)((0,w.resolve)(e,D)));return A?{files:{},advice:[`${A} is there already. For a starter suite, give another --name.`]}:{files:l.installedSchema?j:{...j,[`evals/${K}`]:ae()},advice:[]}}function ae(){const e=(0,w.dirname)((0,X.fileURLToPath)(import.meta.url)),t=[e,(0,w.dirname)(e)].find(s=>(0,R.fo)((0,w.join)(s,K)))??e;return(0,T.readFileSync)((0,w.join)(t,K),"utf8")}function le(e,{ignored:t}){const s=(0,w.resolve)(e,".gitignore");return t||(0,R.fo)(s)&&/^\/?\.noflip\b/m.test((0,T.readFileSync)(s,"utf8"))?F:(0,T.existsSync)(s)?{files:{},advice:["Add .noflip/ to .gitignore: runs are stored there."]}:{files:{".gitignore":`.noflip/
${(0,T.existsSync)((0,w.resolve)(e,"node_modules"))?`node_modules/
`:""}`},advice:[]}}function ce(e,t,s,l){const m={...l,...s},O=[m.branch,m.prefix].find(B=>!/^(\w[\w./@-]*)?$/.test(B));if(O!==void 0)throw new Z.dz(`"${O}" has characters that a pipeline file would have to quote`,"Give --ci none and copy the pipeline from the docs, or use a plainer --branch and folder.");const E=Y[t],j=(0,w.join)(l.root,E.file),D=(0,R.fo)(j)&&!/noflip\S* ci\b/.test((0,T.readFileSync)(j,"utf8"))?E.aside:void 0,b=(0,R.iZ)(e,(0,w.join)(l.root,(D??E).file));return{files:{[b]:E.render(m)},advice:[...D?[D.advice]:[],...s.suite?.target.kind==="model"?[]:[`Add to ${b} whatever your own code needs to run.`],`Commit the files. The first build of ${m.branch} records the baseline there.`,...E.advice(m)]}}var k=n(69194),de=n(62076),ue=n(84869),pe=n(51152);const fe=[["gitlab",".gitlab-ci.yml"],["buildkite",".buildkite"],["jenkins","Jenkinsfile"],["github",".github"]];async function he(e){const{cwd:t}=e,[s="",l="",m="",O,E,j]=await Promise.all([(0,k.$)(e,"rev-parse","--show-cdup"),(0,k.$)(e,"rev-parse","--show-prefix"),(0,k.$)(e,"remote","get-url","origin"),(0,k.$)(e,"check-ignore",".noflip/baseline.json"),me(e),(0,de.l)(t,"evals/**/suite.{yaml,yml}")]),A=(0,w.resolve)(t,s),[D=/gitlab/i.test(m)?"gitlab":"github"]=fe.find(([,b])=>(0,T.existsSync)((0,w.join)(A,b)))??[];return{root:A,prefix:l,branch:E,system:D,hasSuites:j.length>0,ignored:O!==void 0,packages:ye(t),installedSchema:V(t)}}async function me(e){const[t,s,l]=await Promise.all([(0,k.$)(e,"symbolic-ref","--short","refs/remotes/origin/HEAD"),(0,k.$)(e,"branch","--list","--format=%(refname:short)","main","master"),(0,k.$)(e,"branch","--show-current")]);return t?.replace(/^origin\//,"")||s?.split(`
`)[0]||l||"main"}function ye(e){if(!["package.json","package-lock.json"].every(s=>(0,R.fo)((0,w.join)(e,s))))return[];const t=(0,ue.parseJsonDocument)((0,R.yR)(e,"package.json"),"package.json").value;return["dependencies","devDependencies"].flatMap(s=>Object.keys((0,pe.fK)(t,[s])??{}))}function V(e){const t=(0,w.join)(e,"node_modules","noflip","dist","suite.schema.json");return(0,R.fo)(t)?t:(0,w.dirname)(e)===e?void 0:V((0,w.dirname)(e))}var $e=n(66491),J=n(59165);const _e=50,ve=(e,t)=>{e.description("write a starter suite and a CI pipeline; nothing is overwritten").addOption(new y.c$("--target <KIND>","the starter's target (default: model if a key is set, else module)").choices(["model","module","command"])).option("--model <MODEL>","the model of a model target, as openai:ID or anthropic:ID",J.Jj).option("--name <NAME>","the suite's folder in evals/ (default: support)",we).addOption(new y.c$("--ci <SYSTEM>","the CI system (default: the one in use, else github)").choices([...Object.keys(Y),"none"])).option("--branch <NAME>","the base branch (default: the repository's)").option("--shards <N>","split the cases over this many parallel jobs",(0,J.rD)(1,_e)).option("-y, --yes","ask nothing, and take the defaults").addHelpText("after",(0,J.K1)("noflip init","noflip init --model openai:gpt-5.5-2026-04-23 --name billing --yes","noflip init --target command --ci gitlab --shards 4")).action(s=>Ee(s,t))};async function Ee(e,t){const s=await he(t),l=!e.yes&&!t.env.CI&&t.stdout.isTTY&&process.stdin.isTTY,m=l?await(await Promise.all([n.e(6170),n.e(6909)]).then(n.bind(n,79290))).ask(e,s,t):e,O=(0,u.Sw)(m,s,t.env),{files:E,advice:j}=oe(t.cwd,O,s),A=(...b)=>t.stdout.write(`${(0,$e.tJ)(b.join(`
`))}
`);l&&A(""),O.suite||A("kept   the suites in evals/");for(const[b,B]of Object.entries(E))A(`${re(t.cwd,b,B)?"wrote":"kept "}  ${b}`);const D=Object.keys(E).find(b=>b.endsWith("/prompt.md"));A("","Try it:",...ge(O,D,s,t).map((b,B)=>`  ${B+1}. ${b}`)),j.length>0&&A("","Then:",...j.map(b=>`  - ${b}`))}function ge({keys:e},t,s,{env:l}){const m=l.npm_command==="exec"?`npx ${$}`:"noflip",O=s.installedSchema?"npx noflip":m;return[...e.filter(E=>!l[E]?.trim()).map(E=>`Set ${E}.`),`Record what passes today:  ${O} baseline`,t?`Break the prompt: delete the "refund" line of ${t}`:"Change a prompt.",`See which cases broke:     ${O} run`]}function we(e){if(/^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,99}$/u.test(e))return e;throw new y.Di("Use letters, digits, dots, dashes and underscores.")}}),95312:((S,g,n)=>{n.d(g,{R:()=>$,b:()=>i});var y=n(77598),u=n(35452);function $(h,r=""){return i(`${(0,u.As)(h)??""}${r}`)}function i(h){return(0,y.hash)("sha256",h,"base64url").slice(0,16)}}),82723:((S,g,n)=>{n.d(g,{Sw:()=>h,cz:()=>i,ls:()=>$,xq:()=>u});var y=n(19473);const u=[{key:"ANTHROPIC_API_KEY",prefix:"anthropic:",model:"anthropic:claude-haiku-5-5"},{key:"OPENAI_API_KEY",prefix:"openai:",model:"openai:gpt-5.4-mini-2026-03-17"}];function $(r){return u.find(({key:a})=>r[a]?.trim())?.model}function i(r,a){return!a.hasSuites||[r.name,r.target,r.model].some(p=>p!==void 0)}function h(r,a,p){if(r.model&&r.target&&r.target!=="model")throw new y.dz(`--model has no use with --target ${r.target}`,"Leave one of them out.");const c=r.model??$(p),o=r.target??(c?"model":"module"),d=c??u[0].model,f=o==="model"?{kind:o,model:d}:{kind:o},v=i(r,a)?{name:r.name??"support",target:f}:void 0,M=u.filter(({key:_,prefix:L})=>v&&o==="model"?d.startsWith(L):p[_]?.trim());return{suite:v,system:r.ci==="none"?void 0:r.ci??a.system,branch:r.branch??a.branch,shards:r.shards??1,keys:M.map(({key:_})=>_)}}}),69194:((S,g,n)=>{n.d(g,{$:()=>p,P:()=>c});var y=n(31421),u=n(73024),$=n(76760),i=n(95312),h=n(78766),r=n(62076);const a="{py,js,mjs,cjs,jsx,ts,mts,cts,tsx,rb,go,rs,java,kt,cs,php,sh,md,j2,jinja,liquid,prompt,toml,yaml,yml}";function p({cwd:o,env:d},...f){return new Promise(v=>{(0,y.execFile)("git",f,{cwd:o,env:d,maxBuffer:2**28},(M,_)=>v(M?void 0:_.trim()))})}async function c(o){const[d,f]=await Promise.all([p(o,"diff","HEAD","--no-ext-diff","--binary","--",":/",":(exclude).noflip"),p(o,"ls-files","-z","--others","--exclude-standard","--exclude=node_modules")]),v=new RegExp(`\\.(${a.slice(1,-1).replaceAll(",","|")})$`),M=d===void 0||f===void 0?await(0,r.l)(o.cwd,`**/*.${a}`):f.split("\0").flatMap(_=>v.test(_)?(0,$.resolve)(o.cwd,_):[]);return(0,i.R)([d,M.filter(h.fo).map(_=>[_,(0,i.b)((0,u.readFileSync)(_))])])}}),62076:((S,g,n)=>{n.d(g,{l:()=>p,t:()=>r});var y=n(73024),u=n(76760),$=n(19473),i=n(78766),h=n(99467);async function r(c,o){const d=new Map;for(const f of o.length>0?o:["evals"]){const v=await a(c,f);if(v.length===0){const _=o.length>0?"Name a suite file, or a folder that holds a suite.yaml.":"Run `noflip init` to write one, or name a suite file.";throw new $.dz(`no suite found in ${f}`,_)}const M=h.L.of(c,(0,i.fo)((0,u.resolve)(c,f))?(0,u.dirname)(f):f);for(const _ of v)d.set((0,i.iZ)(c,_),M)}return[...d].sort(([f],[v])=>f<v?-1:1)}async function a(c,o){const d=(0,u.resolve)(c,o);return(0,i.fo)(d)?[d]:(0,y.statSync)(d,{throwIfNoEntry:!1})?p(d,"**/suite.{yaml,yml}"):[]}async function p(c,o){const{globSync:d}=await n.e(3382).then(n.bind(n,73382)),f={cwd:c,absolute:!0,caseSensitiveMatch:!1,expandDirectories:!1};return d(o.replace(/\/+$/,"/"),{...f,ignore:["**/node_modules/**"]}).sort()}}),84869:((S,g,n)=>{n.r(g),n.d(g,{parseJsonDocument:()=>r});var y=n(99547),u=n(19473),$=n(51152),i=n(80641),h=n(59408);function r(a,p){const c=[],o=(0,$.Oo)(()=>{try{return(0,y.parseTree)(a,c,{allowTrailingComma:!0})}catch(I){throw I instanceof RangeError?(0,i.C)(h.Y.onLine(p,1)):I}}),d=(0,$.Oo)(()=>[0,...Array.from(a.matchAll(/\n/g),({index:I})=>I+1)]),f=I=>{let[C,P]=[0,d().length];for(;P-C>1;){const U=C+P>>1;(d()[U]??0)<=I?C=U:P=U}return C+1},v=I=>{const C=o(),P=C&&(0,y.findNodeAtLocation)(C,[...I]);return P||I.length===0?f(P?.offset??0):v(I.slice(0,-1))},M=I=>{const C=o(),P=C&&(0,y.findNodeAtLocation)(C,[...I]);return P?.type==="number"?a.slice(P.offset,P.offset+P.length):P?.type==="string"?String(P.value):void 0},_=new h.Y({file:p,lineOf:v,textOf:M}),L=(0,$.qF)(a);if(L!==void 0)return(0,i.z)({value:L,place:_});const x=o(),[N]=c;if(x&&!N)return{value:JSON.parse(JSON.stringify((0,i.z)({value:(0,y.getNodeValue)(x),place:_}).value)),place:_};const W=(0,y.printParseErrorCode)(N?.error??4).replace(/(?<=.)[A-Z]/g," $&").toLowerCase();throw new u.dz(`this is not valid JSON: ${W}`,"Check the commas, quotes and brackets. A file with one object a line must end in .jsonl.",{file:p,line:f(N?.offset??0)})}}),80641:((S,g,n)=>{n.d(g,{C:()=>$,z:()=>u});var y=n(51152);function u(i){const h=(0,y.r2)(i.value);if(h)throw $(i.place.at(...h));return i}function $(i){return i.error(`this value is ${y.gZ}`,"Flatten it, or give it as text.")}}),59408:((S,g,n)=>{n.d(g,{U:()=>h,Y:()=>i});var y=n(19473);const u=[];class ${file;line;constructor(a,p){this.file=a,this.line=p}lineOf(){return this.line}}class i{source;keys;constructor(a,p=u){this.source=a,this.keys=p}static onLine(a,p){return new i(new $(a,p))}get file(){return this.source.file}get location(){return{file:this.file,line:this.source.lineOf(this.keys)}}get typed(){return this.source.textOf?.(this.keys)}at(...a){return new i(this.source,[...this.keys,...a])}error(a,p){return new y.dz(a,p,this.location)}}function h(r,a){return r.map((p,c)=>({value:p,place:a.at(c)}))}}),99467:((S,g,n)=>{n.d(g,{L:()=>h});var y=n(73024),u=n(76760),$=n(19473),i=n(78766);class h{cwd;root;constructor(o,d){this.cwd=o,this.root=d}static of(o,d){const[f,v]=[r(o)??o,(0,u.resolve)(o,d)],M=a(f,v)?f:r(v)??v.replace(/[\\/]evals([\\/].*)?$/,"");return new h(o,p(M))}holds(o){const d=a(this.root,p((0,u.resolve)(this.cwd,o)));return d!==void 0&&!d.some(f=>f.toLowerCase()===".git")}confine(o,d){if(this.holds(o))return o;throw new $.dz(`${o} leads outside the repository`,`Copy it into ${(0,i.iZ)(this.cwd,this.root).replace(/^\.$/,"this folder")}: neither a path nor a link may leave it. Without git, run noflip from the project's top folder.`,d?.location)}}function r(c){return(0,y.existsSync)((0,u.join)(c,".git"))?c:(0,u.dirname)(c)===c?void 0:r((0,u.dirname)(c))}function a(c,o){const d=(0,u.relative)(c,o),f=d.split(u.sep);return f[0]===".."||(0,u.isAbsolute)(d)?void 0:f}function p(c){try{return y.realpathSync.native(c)}catch{return(0,u.dirname)(c)===c?c:(0,u.join)(p((0,u.dirname)(c)),(0,u.basename)(c))}}})};
