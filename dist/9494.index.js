export const id=9494,ids=[9494,4869],modules={59494:((L,_,n)=>{n.r(_),n.d(_,{define:()=>ve});var p=n(48179),E=n(82723);const y="github:noflip/noflip#v0";function c({prefix:e,packages:t},...s){const i=t.includes("noflip")?"npx --no-install noflip":`npx --yes ${y}`;return[...e?[`cd ${e}`]:[],...t.length>0?["npm ci"]:[],[i,"ci",...s].join(" ")]}function f(e,t){return t.join(`
${" ".repeat(e)}`)}function o(e,t){return f(e,t.map(s=>`- ${s}`))}function r({shards:e}){return Array.from({length:e},(t,s)=>s+1)}const d={file:".buildkite/pipeline.yml",aside:{file:".buildkite/noflip.yml",advice:"Add a step that runs `buildkite-agent pipeline upload .buildkite/noflip.yml`."},render:e=>`steps:
${e.shards>1?l(e):m(e)}`,advice:({keys:e,branch:t})=>[`Give the agents Node.js and these secrets: ${[...e,"BUILDKITE_API_TOKEN"].join(", ")} (an API token with the read_builds scope).`,`Build pull requests, and add a weekly schedule for ${t}.`]};function m(e){return`  - label: noflip
    key: noflip
    concurrency: 1
    concurrency_group: $BUILDKITE_PIPELINE_SLUG/noflip/$BUILDKITE_BRANCH
    commands:
      ${o(6,c(e))}
    artifact_paths: ${e.prefix}.noflip/ci/*
`}function l(e){const t=`${e.prefix}.noflip/shards/*`;return`  - label: noflip shard
    key: noflip-shard
    parallelism: ${e.shards}
    soft_fail: true # The step that merges the shards has the verdict.
    commands:
      ${o(6,c(e,"--parallel"))}
    artifact_paths: ${t}

  - label: noflip
    key: noflip
    depends_on: noflip-shard
    allow_dependency_failure: true
    commands:
      - buildkite-agent artifact download "${t}" .
      ${o(6,c(e,"--merge"))}
    artifact_paths: ${e.prefix}.noflip/ci/*
`}const w=["OPENAI_API_KEY","ANTHROPIC_API_KEY"],O={file:".github/workflows/noflip.yml",render:e=>`name: noflip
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
${e.shards>1?M(e):P(e)}`,advice:({keys:e,branch:t})=>[...e.map(s=>`Add the repository secret ${s}.`),`Make noflip a required check of ${t}.`]};function P(e){return`  noflip:
    runs-on: ubuntu-latest
    steps:
      ${f(6,k(e))}
`}function M(e){return`  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [${r(e).join(", ")}]
    steps:
      ${f(6,k(e,`shard: \${{ matrix.shard }}/${e.shards}`))}
  noflip:
    needs: shard
    if: always() # A required check that is skipped lets the merge through.
    runs-on: ubuntu-latest
    steps:
      ${f(6,N(e,["merge: true"]))}
`}const b=["- uses: actions/checkout@v7","  with:","    persist-credentials: false"];function k(e,...t){const{packages:s,prefix:i,keys:a}=e,$=["- run: npm ci",...i?[`  working-directory: ${i}`]:[]],u=(a.length>0?a:w).map(g=>`    ${g}: \${{ secrets.${g} }}`),I=s.some(g=>g!=="noflip");return[...b,...I?$:[],...N(e,t),"  env:",...u]}function N({prefix:e},t){const s=[...e?[`working-directory: ${e}`]:[],...t];return["- uses: noflip/noflip@v0",...s.length>0?["  with:",...s.map(i=>`    ${i}`)]:[]]}const K={file:".gitlab-ci.yml",aside:{file:".gitlab/noflip.yml",advice:"Add `include: [local: .gitlab/noflip.yml]` to .gitlab-ci.yml."},render:e=>(e.shards>1?`${S(e)}
`:"")+j(e),advice:({keys:e})=>[`Add CI/CD variables, masked and not protected: ${[...e,"NOFLIP_GITLAB_TOKEN"].join(", ")} (a project access token with the api scope).`,'Turn on "Pipelines must succeed", and add a weekly pipeline schedule for the default branch.']};function S(e){return`noflip-shard:
  image: node:24
  parallel: ${e.shards}
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  allow_failure: true # The job that merges the shards has the verdict.
  script:
    ${o(4,c(e,"--parallel"))}
  artifacts:
    when: always
    expire_in: 1 week
    paths: [${e.prefix}.noflip/shards/]
`}function j(e){const t=e.shards>1;return`noflip:
  image: node:24
  ${t?"needs: [noflip-shard]":"resource_group: noflip-$CI_COMMIT_REF_SLUG"}
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH && $NOFLIP_GITLAB_TOKEN
    # Without that token, only a pipeline that passed can supply its baseline.
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
      allow_failure: true
  script:
    ${o(4,c(e,...t?["--merge"]:[]))}
  artifacts:
    when: always # A red job supplies its baseline too.
    expire_in: 90 days
    paths: [${e.prefix}.noflip/ci/]
    reports:
      junit: ${e.prefix}.noflip/ci/junit.xml
`}const A={file:"Jenkinsfile",aside:{file:"noflip.Jenkinsfile",advice:"Make a multibranch project whose script path is noflip.Jenkinsfile, or copy its parts over."},render:e=>`pipeline {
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
${e.shards>1?x(e):""}${V(e)}  }
}
`,advice:({keys:e})=>["Use a multibranch project with the Copy Artifact and JUnit plugins, on agents that have Node.js.",...e.map(t=>`Add a secret text credential with the id ${t}.`)]};function x(e){const t=H(e,`--shard $SHARD/${e.shards}`),s=[...J(e),"// The stage that merges the shards has the verdict.",...G(e,`sh(script: ${t}, returnStatus: true)`),`stash(name: "shard-\${SHARD}", includes: '${e.prefix}.noflip/shards/*', allowEmpty: true)`];return`    stage('noflip shards') {
      matrix {
        agent any
        axes {
          axis {
            name 'SHARD'
            values '${r(e).join("', '")}'
          }
        }
        stages {
          stage('shard') {
            steps {
              ${f(14,s)}
            }
          }
        }
      }
    }
`}function V(e){const t=`${e.prefix}.noflip`,s=e.shards>1?[...r(e).map(i=>`unstash 'shard-${i}'`),`sh ${H(e,"--merge")}`]:G(e,`sh ${H(e)}`);return`    stage('noflip') {
      agent any
      steps {
        ${f(8,[...J(e),...s])}
      }
      post {
        // A red build supplies its baseline too, and the exit code alone decides the colour.
        always {
          archiveArtifacts(artifacts: '${t}/baselines/*, ${t}/ci/*', allowEmptyArchive: true)
          junit(testResults: '${t}/ci/junit.xml', allowEmptyResults: true, skipMarkingBuildUnstable: true)
        }
      }
    }
`}function J({prefix:e,branch:t}){return[`sh 'rm -rf ${e}.noflip'`,`copyArtifacts(projectName: (env.CHANGE_TARGET ?: '${t}').replace('/', '%2F'),`,`  selector: lastWithArtifacts(), filter: '${e}.noflip/baselines/*', optional: true)`]}function H(e,...t){return`'${c(e,`--base-branch ${e.branch}`,...t).join(" && ")}'`}function G({keys:e},t){return e.length===0?[t]:[`withCredentials(env.CHANGE_FORK ? [] : [${e.map(i=>`string(credentialsId: '${i}', variable: '${i}')`).join(", ")}]) {`,`  ${t}`,"}"]}const Y={github:O,gitlab:K,buildkite:d,jenkins:A};var T=n(73024),h=n(76760),X=n(73136),z=n(19473),D=n(78766),Q=n(4011);const q=`Sort the customer's message into one of these queues. Reply with the queue's name alone, in lower case.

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
`}},te=[["charged-twice","I was charged twice for one order.","refund"],["wants-money-back","The lamp came broken and I want my money back.","refund"],["late-parcel","My parcel is a week late. Where is it?","shipping"],["lost-password","I forgot my password.","account"],["job-question","Are you hiring?","other"]];function ne(e,t){const s=te.map(([a,$,u])=>`  - id: ${a}
    input: ${$}
    expected: { queue: ${u} }
`);return{"suite.yaml":`# yaml-language-server: $schema=${t}
version: 1 # Raise it whenever you change the cases or the graders.

target:
  ${se(e).join(`
  `)}

graders:
  right_queue: { type: exact, value: "{{ expected.queue }}", ignore_case: true }

cases:
${s.join("")}`,"prompt.md":q,...ee[e.kind]}}function se(e){return e.kind==="model"?[`model: ${JSON.stringify(e.model)}`,"system: { file: prompt.md }"]:[e.kind==="module"?"module: ./app.mjs":`command: [${process.platform==="win32"?"python":"python3"}, app.py]`,"record: { prompt: { file: prompt.md } } # Stored with each run, so that a report can show its change.","# To test the prompt on a model, put these two lines in place of those:","# model: anthropic:claude-haiku-5-5","# system: { file: prompt.md }"]}const W={files:{},advice:[]},U="suite.schema.json";function oe(e,t,s){const i=[t.suite?re(e,t.suite,s):W,le(e,s),t.system?ce(e,t.system,t,s):W];return{files:Object.fromEntries(i.flatMap(({files:a})=>Object.entries(a))),advice:i.flatMap(({advice:a})=>a)}}function ie(e,t,s){const i=(0,h.resolve)(e,t);try{return(0,T.mkdirSync)((0,h.dirname)(i),{recursive:!0}),(0,T.writeFileSync)(i,s,{flag:"wx"}),!0}catch(a){if((0,z.$N)(a)==="EEXIST"&&a.syscall==="open")return!1;throw(0,Q.o)(t,a)}}function re(e,{name:t,target:s},i){const a=`evals/${t}`,$=i.installedSchema??(0,h.resolve)(e,"evals",U),u=Object.entries(ne(s,(0,D.iZ)((0,h.resolve)(e,a),$))),I=Object.fromEntries(u.map(([C,v])=>[`${a}/${C}`,v])),g=[...Object.keys(I),`${a}/suite.yml`].find(C=>(0,T.existsSync)((0,h.resolve)(e,C)));return g?{files:{},advice:[`${g} is there already. For a starter suite, give another --name.`]}:{files:i.installedSchema?I:{...I,[`evals/${U}`]:ae()},advice:[]}}function ae(){const e=(0,h.dirname)((0,X.fileURLToPath)(import.meta.url)),t=[e,(0,h.dirname)(e)].find(s=>(0,D.fo)((0,h.join)(s,U)))??e;return(0,T.readFileSync)((0,h.join)(t,U),"utf8")}function le(e,{ignored:t}){const s=(0,h.resolve)(e,".gitignore");return t||(0,D.fo)(s)&&/^\/?\.noflip\b/m.test((0,T.readFileSync)(s,"utf8"))?W:(0,T.existsSync)(s)?{files:{},advice:["Add .noflip/ to .gitignore: runs are stored there."]}:{files:{".gitignore":`.noflip/
${(0,T.existsSync)((0,h.resolve)(e,"node_modules"))?`node_modules/
`:""}`},advice:[]}}function ce(e,t,s,i){const a={...i,...s},$=[a.branch,a.prefix].find(B=>!/^(\w[\w./@-]*)?$/.test(B));if($!==void 0)throw new z.dz(`"${$}" has characters that a pipeline file would have to quote`,"Give --ci none and copy the pipeline from the docs, or use a plainer --branch and folder.");const u=Y[t],I=(0,h.join)(i.root,u.file),C=(0,D.fo)(I)&&!/noflip\S* ci\b/.test((0,T.readFileSync)(I,"utf8"))?u.aside:void 0,v=(0,D.iZ)(e,(0,h.join)(i.root,(C??u).file));return{files:{[v]:u.render(a)},advice:[...C?[C.advice]:[],...s.suite?.target.kind==="model"?[]:[`Add to ${v} whatever your own code needs to run.`],`Commit the files. The first build of ${a.branch} records the baseline there.`,...u.advice(a)]}}var R=n(69194),de=n(62076),ue=n(84869),pe=n(51152);const fe=[["gitlab",".gitlab-ci.yml"],["buildkite",".buildkite"],["jenkins","Jenkinsfile"],["github",".github"]];async function he(e){const{cwd:t}=e,[s="",i="",a="",$,u,I]=await Promise.all([(0,R.$)(e,"rev-parse","--show-cdup"),(0,R.$)(e,"rev-parse","--show-prefix"),(0,R.$)(e,"remote","get-url","origin"),(0,R.$)(e,"check-ignore",".noflip/baseline.json"),me(e),(0,de.l)(t,"evals/**/suite.{yaml,yml}")]),g=(0,h.resolve)(t,s),[C=/gitlab/i.test(a)?"gitlab":"github"]=fe.find(([,v])=>(0,T.existsSync)((0,h.join)(g,v)))??[];return{root:g,prefix:i,branch:u,system:C,hasSuites:I.length>0,ignored:$!==void 0,packages:ye(t),installedSchema:Z(t)}}async function me(e){const[t,s,i]=await Promise.all([(0,R.$)(e,"symbolic-ref","--short","refs/remotes/origin/HEAD"),(0,R.$)(e,"branch","--list","--format=%(refname:short)","main","master"),(0,R.$)(e,"branch","--show-current")]);return t?.replace(/^origin\//,"")||s?.split(`
`)[0]||i||"main"}function ye(e){if(!["package.json","package-lock.json"].every(s=>(0,D.fo)((0,h.join)(e,s))))return[];const t=(0,ue.parseJsonDocument)((0,D.yR)(e,"package.json"),"package.json").value;return["dependencies","devDependencies"].flatMap(s=>Object.keys((0,pe.fK)(t,[s])??{}))}function Z(e){const t=(0,h.join)(e,"node_modules","noflip","dist","suite.schema.json");return(0,D.fo)(t)?t:(0,h.dirname)(e)===e?void 0:Z((0,h.dirname)(e))}var $e=n(66491),F=n(59165);const ge=50,ve=(e,t)=>{e.description("write a starter suite and a CI pipeline; nothing is overwritten").addOption(new p.c$("--target <KIND>","the starter's target (default: model if a key is set, else module)").choices(["model","module","command"])).option("--model <MODEL>","the model of a model target, as openai:ID or anthropic:ID",F.Jj).option("--name <NAME>","the suite's folder in evals/ (default: support)",be).addOption(new p.c$("--ci <SYSTEM>","the CI system (default: the one in use, else github)").choices([...Object.keys(Y),"none"])).option("--branch <NAME>","the base branch (default: the repository's)").option("--shards <N>","split the cases over this many parallel jobs",(0,F.rD)(1,ge)).option("-y, --yes","ask nothing, and take the defaults").addHelpText("after",(0,F.K1)("noflip init","noflip init --model openai:gpt-5.5-2026-04-23 --name billing --yes","noflip init --target command --ci gitlab --shards 4")).action(s=>Ee(s,t))};async function Ee(e,t){const s=await he(t),i=!e.yes&&!t.env.CI&&t.stdout.isTTY&&process.stdin.isTTY,a=i?await(await Promise.all([n.e(6170),n.e(6909)]).then(n.bind(n,79290))).ask(e,s,t):e,$=(0,E.Sw)(a,s,t.env),{files:u,advice:I}=oe(t.cwd,$,s),g=(...v)=>t.stdout.write(`${(0,$e.tJ)(v.join(`
`))}
`);i&&g(""),$.suite||g("kept   the suites in evals/");for(const[v,B]of Object.entries(u))g(`${ie(t.cwd,v,B)?"wrote":"kept "}  ${v}`);const C=Object.keys(u).find(v=>v.endsWith("/prompt.md"));g("","Try it:",...we($,C,s,t).map((v,B)=>`  ${B+1}. ${v}`)),I.length>0&&g("","Then:",...I.map(v=>`  - ${v}`))}function we({keys:e},t,s,{env:i}){const a=i.npm_command==="exec"?`npx ${y}`:"noflip",$=s.installedSchema?"npx noflip":a;return[...e.filter(u=>!i[u]?.trim()).map(u=>`Set ${u}.`),`Record what passes today:  ${$} baseline`,t?`Break the prompt: delete the "refund" line of ${t}`:"Change a prompt.",`See which cases broke:     ${$} run`]}function be(e){if(/^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,99}$/u.test(e))return e;throw new p.Di("Use letters, digits, dots, dashes and underscores.")}}),95312:((L,_,n)=>{n.d(_,{R:()=>y,b:()=>c});var p=n(77598),E=n(35452);function y(f,o=""){return c(`${(0,E.As)(f)??""}${o}`)}function c(f){return(0,p.hash)("sha256",f,"base64url").slice(0,16)}}),82723:((L,_,n)=>{n.d(_,{Sw:()=>f,cz:()=>c,ls:()=>y,xq:()=>E});var p=n(19473);const E=[{key:"ANTHROPIC_API_KEY",prefix:"anthropic:",model:"anthropic:claude-haiku-5-5"},{key:"OPENAI_API_KEY",prefix:"openai:",model:"openai:gpt-5.4-mini-2026-03-17"}];function y(o){return E.find(({key:r})=>o[r]?.trim())?.model}function c(o,r){return!r.hasSuites||[o.name,o.target,o.model].some(d=>d!==void 0)}function f(o,r,d){if(o.model&&o.target&&o.target!=="model")throw new p.dz(`--model has no use with --target ${o.target}`,"Leave one of them out.");const m=o.model??y(d),l=o.target??(m?"model":"module"),w=m??E[0].model,O=l==="model"?{kind:l,model:w}:{kind:l},P=c(o,r)?{name:o.name??"support",target:O}:void 0,M=E.filter(({key:b,prefix:k})=>P&&l==="model"?w.startsWith(k):d[b]?.trim());return{suite:P,system:o.ci==="none"?void 0:o.ci??r.system,branch:o.branch??r.branch,shards:o.shards??1,keys:M.map(({key:b})=>b)}}}),69194:((L,_,n)=>{n.d(_,{$:()=>d,P:()=>m});var p=n(31421),E=n(73024),y=n(76760),c=n(95312),f=n(78766),o=n(62076);const r="{py,js,mjs,cjs,jsx,ts,mts,cts,tsx,rb,go,rs,java,kt,cs,php,sh,md,j2,jinja,liquid,prompt,toml,yaml,yml}";function d({cwd:l,env:w},...O){return new Promise(P=>{(0,p.execFile)("git",O,{cwd:l,env:w,maxBuffer:2**28},(M,b)=>P(M?void 0:b.trim()))})}async function m(l){const[w,O]=await Promise.all([d(l,"diff","HEAD","--no-ext-diff","--binary","--",":/",":(exclude).noflip"),d(l,"ls-files","-z","--others","--exclude-standard","--exclude=node_modules")]),P=new RegExp(`\\.(${r.slice(1,-1).replaceAll(",","|")})$`),M=w===void 0||O===void 0?await(0,o.l)(l.cwd,`**/*.${r}`):O.split("\0").flatMap(b=>P.test(b)?(0,y.resolve)(l.cwd,b):[]);return(0,c.R)([w,M.filter(f.fo).map(b=>[b,(0,c.b)((0,E.readFileSync)(b))])])}}),62076:((L,_,n)=>{n.d(_,{l:()=>r,t:()=>f});var p=n(73024),E=n(76760),y=n(19473),c=n(78766);async function f(d,m){const l=new Set;for(const w of m.length>0?m:["evals"]){const O=await o(d,w);if(O.length===0){const P=m.length>0?"Name a suite file, or a folder that holds a suite.yaml.":"Run `noflip init` to write one, or name a suite file.";throw new y.dz(`no suite found in ${w}`,P)}for(const P of O)l.add((0,c.iZ)(d,P))}return[...l].sort()}async function o(d,m){const l=(0,E.resolve)(d,m);return(0,c.fo)(l)?[l]:(0,p.statSync)(l,{throwIfNoEntry:!1})?r(l,"**/suite.{yaml,yml}"):[]}async function r(d,m){const{globSync:l}=await n.e(3382).then(n.bind(n,73382));return l(m,{...{cwd:d,absolute:!0,caseSensitiveMatch:!1,expandDirectories:!1},ignore:["**/node_modules/**"]}).sort()}}),84869:((L,_,n)=>{n.r(_),n.d(_,{parseJsonDocument:()=>f});var p=n(99547),E=n(19473),y=n(51152),c=n(59408);function f(o,r){const d=[],m=(0,y.Oo)(()=>(0,p.parseTree)(o,d,{allowTrailingComma:!0})),l=(0,y.Oo)(()=>[0,...Array.from(o.matchAll(/\n/g),({index:S})=>S+1)]),w=S=>{let[j,A]=[0,l().length];for(;A-j>1;){const x=j+A>>1;(l()[x]??0)<=S?j=x:A=x}return j+1},O=S=>{const j=m(),A=j&&(0,p.findNodeAtLocation)(j,[...S]);return A||S.length===0?w(A?.offset??0):O(S.slice(0,-1))},P=S=>{const j=m(),A=j&&(0,p.findNodeAtLocation)(j,[...S]);return A?.type==="number"?o.slice(A.offset,A.offset+A.length):A?.type==="string"?String(A.value):void 0},M=new c.Y({file:r,lineOf:O,textOf:P}),b=(0,y.qF)(o);if(b!==void 0)return{value:b,place:M};const k=m(),[N]=d;if(k&&!N)return{value:JSON.parse(JSON.stringify((0,p.getNodeValue)(k))),place:M};const K=(0,p.printParseErrorCode)(N?.error??4).replace(/(?<=.)[A-Z]/g," $&").toLowerCase();throw new E.dz(`this is not valid JSON: ${K}`,"Check the commas, quotes and brackets. A file with one object a line must end in .jsonl.",{file:r,line:w(N?.offset??0)})}}),59408:((L,_,n)=>{n.d(_,{Y:()=>c});var p=n(19473);const E=[];class y{file;line;constructor(o,r){this.file=o,this.line=r}lineOf(){return this.line}}class c{source;keys;constructor(o,r=E){this.source=o,this.keys=r}static onLine(o,r){return new c(new y(o,r))}get file(){return this.source.file}get location(){return{file:this.file,line:this.source.lineOf(this.keys)}}get typed(){return this.source.textOf?.(this.keys)}at(...o){return new c(this.source,[...this.keys,...o])}error(o,r){return new p.dz(o,r,this.location)}}})};
