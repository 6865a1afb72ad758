<<<<<<<< HEAD:web/dist/assets/ActionButton-D8JaIzw1.js
import{At as e,W as t,st as n}from"./libraries-KgR4r9o-.js";import{F as r,P as i}from"./index-CV6odT0s.js";var a=e();function o({action:e,...o}){let{mutate:s,isPending:c,error:l,reset:u}=t({mutationFn:e});return a.jsxs(a.Fragment,{children:[a.jsx(n,{...o,loading:c,onClick:()=>s()}),l&&a.jsx(r,{title:`That did not work`,onClose:u,children:a.jsx(i,{error:l})})]})}export{o as t};
========
import{At as e,W as t,st as n}from"./libraries-KgR4r9o-.js";import{F as r,P as i}from"./index-BvcEu5eE.js";var a=e();function o({action:e,...o}){let{mutate:s,isPending:c,error:l,reset:u}=t({mutationFn:e});return a.jsxs(a.Fragment,{children:[a.jsx(n,{...o,loading:c,onClick:()=>s()}),l&&a.jsx(r,{title:`That did not work`,onClose:u,children:a.jsx(i,{error:l})})]})}export{o as t};
>>>>>>>> 4187165 (fixup! Test the UI in Chromium):web/dist/assets/ActionButton-CYFUqQmj.js
