<<<<<<<< HEAD:web/dist/assets/scope-BqjLULLI.js
import{B as e}from"./libraries-KgR4r9o-.js";import{r}from"./client-CHqVkWTV.js";import{B as n,D as t,T as i,st as a}from"./index-CV6odT0s.js";function o(){let t=i(),{package:o=``}=e(),s=n(a,{path:t.path,name:o});return{...r(s.repository?.package,`The package ${o}`),repository:t}}function s({namespace:{slug:e},name:r,path:n}){return[{label:e,to:t.namespace(e)},{label:r,to:t.repository(n)}]}export{o as n,s as t};
========
import{B as e}from"./libraries-KgR4r9o-.js";import{r}from"./client-CHqVkWTV.js";import{B as n,D as t,T as i,st as a}from"./index-BvcEu5eE.js";function o(){let t=i(),{package:o=``}=e(),s=n(a,{path:t.path,name:o});return{...r(s.repository?.package,`The package ${o}`),repository:t}}function s({namespace:{slug:e},name:r,path:n}){return[{label:e,to:t.namespace(e)},{label:r,to:t.repository(n)}]}export{o as n,s as t};
>>>>>>>> 4187165 (fixup! Test the UI in Chromium):web/dist/assets/scope-D7SAYaHb.js
